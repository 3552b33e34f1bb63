import tarfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(path.name.removesuffix(".tar.xz") for path in HERE.glob("*.tar.xz")))
def old(request, tmp_path):
    """The folders that one release made. A test of what only some releases lack names them with `indirect=True`."""
    with tarfile.open(HERE / f"{request.param}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path
