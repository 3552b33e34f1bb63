"""The messages between the coordinator and a worker: each is a pickle after its length."""

import io
import pickle
import struct
from collections.abc import Iterator
from typing import Any

_LENGTH = struct.Struct("<Q")
_USUAL_BYTES = 2**21  # of most batches' results


def frame(value: object) -> tuple[bytes, bytes]:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return _LENGTH.pack(len(data)), data


def receive(stream: "io.BufferedReader[Any]") -> Any:
    """Wait for the next message."""
    head = stream.read(_LENGTH.size)
    if len(head) < _LENGTH.size or len(data := stream.read(size := _LENGTH.unpack(head)[0])) < size:
        raise ConnectionResetError
    return pickle.loads(data)


class Inbox:
    """For an event loop, which reads into `room`. Using the same memory again spares two copies and their faults."""

    def __init__(self) -> None:
        self._buffer = self._usual = memoryview(bytearray(_USUAL_BYTES))
        self._filled = 0

    def room(self) -> memoryview:
        return self._buffer[self._filled :]

    def messages(self, arrived: int) -> Iterator[Any]:
        """Those that are complete, now that so many bytes have been put into the room."""
        rest = self._buffer[: self._filled + arrived]
        while (size := _size_of_first(rest)) <= len(rest):
            yield pickle.loads(rest[_LENGTH.size : size])
            rest = rest[size:]
        if len(rest) < self._filled + arrived or size > len(self._buffer):
            self._buffer = self._usual if size <= len(self._usual) else memoryview(bytearray(size))
            self._buffer[: len(rest)] = rest
        self._filled = len(rest)


def _size_of_first(data: memoryview) -> int:
    """Of the message that begins there, as far as it is known."""
    return _LENGTH.size + (_LENGTH.unpack_from(data)[0] if len(data) >= _LENGTH.size else 0)
