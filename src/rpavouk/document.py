"""The types that the stages hand to each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Level = Literal["doc", "paragraph", "sentence", "word"]
LEVELS: tuple[Level, ...] = ("doc", "paragraph", "sentence", "word")

# (offset in characters, language), ascending from offset 0. Each run lasts until the next one starts.
Runs = Sequence[tuple[int, str]]


class Paragraph(NamedTuple):
    """Normalised text, ready to be split. `runs` is empty unless languages were sought inside it."""

    text: str
    language: str
    runs: Runs = ()


@dataclass(frozen=True, slots=True)
class StoredDocument:
    """One document of a corpus. A bare `xx.txt` has no record beside it, so only the first four fields are set."""

    id: str
    url: str
    language: str
    tagged: bytes  # its lines in the tagged format, from the first <p>
    title: str | None = None
    fetched: str | None = None  # ISO 8601, UTC
    declared_encoding: str | None = None
    encoding: str | None = None
    confidence: float | None = None
    licence: str | None = None  # such as "CC BY-SA 4.0"
    labels: tuple[str, ...] = ()  # opt-outs: "tdm-reserved", "no-ai-training"
