"""The compiled table: the weights of many models under hashed keys, in a file that processes share through mmap.

A back-off n-gram model can be written as a sum: each symbol costs a constant, and each n-gram that the model knows
adds its weight. A whole word's entry replaces that sum if it is lower.

A key's top `bits` bits choose a bucket, whose entries start at `offsets[bucket]`. An entry has 32 bits: the key's next
16, a model's number, and a weight. An n-gram that many models know has two entries for model 255 instead, which spell
the number of a row with a weight for every model.
"""

import json
import mmap
import struct
from pathlib import Path
from typing import NamedTuple

from rpavouk.errors import ModelError

FORMAT_VERSION = 1
MAX_MODELS = 240
MAX_LETTERS = 24
NAT = 8
_MAGIC = b"RPVKMODL"
_HEAD = struct.Struct("<8sII")


class Model(NamedTuple):
    name: str  # such as "sr-Latn"
    language: str
    undiacritised: bool
    expected: list[float]  # for each word length, the mean cost in its own language and the standard deviation
    encodings: dict[str, str]  # by codec, the costs of the bytes 128 to 255 in hexadecimal
    letters: dict[str, float] | None = None  # each one's share; only a bare trigram model needs them


class Table(NamedTuple):
    models: list[Model]
    order: int
    of_bytes: bool  # its symbols are UTF-8 bytes, not characters
    bits: int
    fingerprint: str
    offsets: memoryview
    entries: memoryview
    rows: memoryview

    @property
    def width(self) -> int:
        return padded(len(self.models))


def padded(models: int) -> int:
    """Rows are as wide as whole vector registers."""
    return -(-models // 16) * 16


def serialise(table: Table) -> bytes:
    parts = [table.offsets.tobytes(), table.entries.tobytes(), table.rows.tobytes()]
    header = json.dumps([*table[:5], [len(part) for part in parts]], separators=(",", ":")).encode()
    header += b" " * (-(len(header) + _HEAD.size) % 64)
    return b"".join([_HEAD.pack(_MAGIC, FORMAT_VERSION, len(header)), header, *parts])


def open_table(path: Path) -> Table:
    try:
        with path.open("rb") as file:
            # Look-ups fall all over the file, so one call is cheaper than a fault for each page.
            flags = mmap.MAP_SHARED | getattr(mmap, "MAP_POPULATE", 0)
            data = memoryview(mmap.mmap(file.fileno(), 0, flags, mmap.PROT_READ))
        magic, version, length = _HEAD.unpack_from(data)
        if (magic, version) != (_MAGIC, FORMAT_VERSION):
            raise ValueError("not a model table of this version")
        at = _HEAD.size + length
        models, order, of_bytes, bits, fingerprint, (first, second, third) = json.loads(bytes(data[_HEAD.size : at]))
        if at + first + second + third != len(data):
            raise ValueError("cut short")
        offsets, entries = data[at : at + first].cast("I"), data[at + first : at + first + second].cast("I")
        rows = data[at + first + second :].cast("b")
        return Table([Model(*model) for model in models], order, of_bytes, bits, fingerprint, offsets, entries, rows)
    except (ValueError, TypeError, struct.error) as error:
        raise ModelError(f"{path} is damaged ({error}).") from None
