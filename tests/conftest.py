import ctypes
import gc
import os
import shutil
import subprocess
import tempfile
from unittest import mock

import forking
import pytest
import source_copy
import text_files
import web
from hypothesis import settings
from processes import IS_WINDOWS, let_children_hear_signals

from rpavouk import system

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

let_children_hear_signals()
if IS_WINDOWS:
    text_files.default_to_utf8(pytest.MonkeyPatch())
    os.environ["MSYSTEM"] = "MINGW64"  # as in Git Bash, since the tests expect suggested commands in the words of sh


def pytest_collection_finish():
    """Searching all the tests and their modules for cycles, again and again, would be wasted."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def forks(own_cache):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        servers = forking.Servers(folder)
        with mock.patch.object(system, "start_helper", forking.forking_start_helper(servers.address_for)):
            yield servers
        servers.stop()


@pytest.fixture
def without_forks(monkeypatch):
    """Every command and worker starts Python anew, as it does with any new variable."""
    monkeypatch.setenv("RPAVOUK_TEST_WITHOUT_FORKS", "1")


@pytest.fixture(scope="session")
def rpavouk(forks):
    """Run the command in a process of its own. Output is bytes; `status` is the exit status it must have."""

    def run(*args, stdin=b"", status=0, has_traceback=False, **options):
        done = forks.run(["-m", "rpavouk", *map(str, args)], stdin, **options)
        assert (b"Traceback" in done.stderr) == has_traceback, done.stderr.decode()
        assert done.returncode == status, done.stderr.decode()
        return done

    return run


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def unprivileged():
    """A `preexec_fn` after which file permissions hold for root too."""
    if IS_WINDOWS:
        pytest.skip("Windows has no such permissions")
    if not system.is_root():
        return None
    prctl, drop_from_bounding_set, override_permissions, read_anything = ctypes.CDLL(None).prctl, 24, 1, 2

    def drop():
        for capability in (override_permissions, read_anything):
            prctl(drop_from_bounding_set, capability, 0, 0, 0)

    if not subprocess.run(["test", "-w", "/proc/self"], preexec_fn=drop, check=False).returncode:
        pytest.skip("root cannot give up its rights here")
    return drop


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def new_site():
    """Starts servers, each on a loopback address of its own unless one is given."""
    sites = []

    def start(ip=None, **options):
        sites.append(web.Site(ip or f"127.0.0.{len(sites) + 1}", **options))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    offline = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    still = ["--force-prefers-reduced-motion", "--animation-duration-scale=0"]  # its own window costs CPU too
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*offline, *still])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "corpus"


@pytest.fixture
def crawl(rpavouk, out):
    """Crawl into `out` without delay, and return what the command said."""

    def run(*args, **options):
        return rpavouk("crawl", "-o", out, "--delay", "0", "--workers", "1", *args, **options).stderr.decode()

    return run


@pytest.fixture
def why(rpavouk, out):
    """The fate of an address, as `rpavouk why` names it."""
    return lambda url: rpavouk("why", out, url).stdout.decode().splitlines()[1].split(":")[0].strip()


@pytest.fixture
def changed(tmp_path):
    """A copy of the package, which a test may change as a developer would. Run commands with `env=changed.env`."""
    return source_copy.SourceCopy(tmp_path / "source")
