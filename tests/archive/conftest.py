import pytest


@pytest.fixture
def build(rpavouk, out):
    """Build into `out`, and return what the command said."""

    def run(*args, **options):
        return rpavouk("build", "-o", out, "--workers", "1", *args, **options).stderr.decode()

    return run
