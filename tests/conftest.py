import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def rpavouk():
    """Run the command in a process of its own. Output is bytes; `status` is the exit status it must have."""

    def run(*args, stdin=b"", status=0, **options):
        command = [sys.executable, "-m", "rpavouk", *map(str, args)]
        done = subprocess.run(command, input=stdin, capture_output=True, check=False, **options)
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        assert done.returncode == status, done.stderr.decode()
        return done

    return run
