import pytest

from rpavouk.language import Recogniser


@pytest.fixture(scope="session")
def bundled():
    return Recogniser.load()


@pytest.fixture(scope="session")
def exported(rpavouk, tmp_path_factory):
    """A folder of plain trigram models."""
    folder = tmp_path_factory.mktemp("exported")
    rpavouk("models", "export", "-o", folder, "--languages", "cs,sk,ru,en")
    return folder
