"""Where a body waits while it arrives: in memory if it is small, otherwise in a file without a name."""

import contextlib
import tempfile
from pathlib import Path

IN_MEMORY_BYTES = 2**19 + 2**17  # most pages, and all that is read of a robots.txt


class SpoolError(Exception):
    """Our disk has failed, which says nothing about the server."""


class Spool:
    """No sender is ever paused for memory, so a slow one keeps nobody waiting."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES, dir=str(folder))  # noqa: SIM115
        self.size = 0

    def add(self, data: bytes) -> None:
        try:
            self.size += self._file.write(data)
        except OSError as error:
            raise SpoolError(error.strerror) from error

    def read(self) -> bytes:
        try:
            self._file.seek(0)
            return self._file.read()
        except OSError as error:
            raise SpoolError(error.strerror) from error

    def close(self) -> None:
        with contextlib.suppress(OSError):  # it flushes, and the disk may be full
            self._file.close()
