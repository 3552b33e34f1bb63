import pytest
from fetch.authorities import issue
from fetch.wire import Server


@pytest.fixture
def serve():
    servers = []

    def start(*args, **options):
        servers.append(Server(*args, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def root(tmp_path, monkeypatch):
    """An authority that the fetcher trusts."""
    (tmp_path / "root.pem").write_bytes((issued := issue("Root")).pem)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "root.pem"))
    return issued
