"""An FTP server on loopback."""

import contextlib
import threading

from pyftpdlib.handlers import FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer


@contextlib.contextmanager
def serving_ftp(**handler_settings):
    """Yields its host and port."""
    server = FTPServer(("127.0.0.1", 0), type("Handler", (FTPHandler,), handler_settings), IOLoop())
    host, done = f"127.0.0.1:{server.address[1]}", threading.Event()

    def serve():
        while not done.is_set():
            server.ioloop.loop(timeout=0.02, blocking=False)
        server.close_all()

    threading.Thread(target=serve, daemon=True).start()
    try:
        yield host
    finally:
        done.set()
