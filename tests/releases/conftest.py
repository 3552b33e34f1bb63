import tarfile
from pathlib import Path

import pytest


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.tar.xz")), ids=lambda path: path.name[:-7])
def old(request, tmp_path):
    """The folders that one release made."""
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path
