"""The types that the stages hand to each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

Level = Literal["doc", "paragraph", "sentence", "word"]
LEVELS: tuple[Level, ...] = ("doc", "paragraph", "sentence", "word")

# (offset in characters, language), ascending from offset 0. Each run lasts until the next one starts.
Runs = Sequence[tuple[int, str]]

# Normalised text, its language, and its runs, of which there are none unless languages were sought inside it.
# A plain tuple: making named ones took 3 % of a crawl.
Paragraph = tuple[str, str, Runs]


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


TDM_RESERVED = "tdm-reserved"
NO_AI_TRAINING = "no-ai-training"

MAX_DOCUMENT_BYTES = 16 * 2**20  # after decompression


class Fate(StrEnum):
    """What became of an address. The values are stored, so they never change."""

    meaning: str

    def __new__(cls, value: str, meaning: str = "") -> "Fate":
        fate = str.__new__(cls, value)
        fate._value_, fate.meaning = value, meaning
        return fate

    STORED = "stored", "stored in the corpus"
    UNKNOWN_LANGUAGE = "unknown-language", "in no known language; stored in a neznamy file"
    DUPLICATE = "duplicate", "the same document was seen before"
    NEAR_DUPLICATE = "near-duplicate", "nearly all of its text was seen before"
    NO_TEXT = "no-text", "it has no words"
    CLEANED_AWAY = "cleaned-away", "cleaning left nothing of it"
    NOT_TEXT = "not-text", "neither HTML nor plain text"
    TOO_LARGE = "too-large", "over the size limit"
    NOINDEX = "noindex", "the page asks not to be indexed"
    TDM_RESERVED = "tdm-reserved", "its owner reserves text and data mining rights"
    DAMAGED = "damaged", "the file or archive record is damaged"
    PROCESSING_FAILED = "processing-failed", "processing it failed"
    INDEX = "index", "a sitemap, feed or folder, read for its links"
    REDIRECT = "redirect", "it redirects"
    BAD_REDIRECT = "bad-redirect", "it redirects too often, or to an address that is not allowed"
    HTTP_ERROR = "http-error", "the server answered with an error"
    FETCH_FAILED = "fetch-failed", "it could not be fetched"
    ROBOTS = "robots", "robots.txt forbids it"
    PRIVATE_ADDRESS = "private-address", "a public page led to a private network address"
    EXTENSION = "extension", "its file name extension is skipped"
    OUT_OF_SCOPE = "out-of-scope", "outside --scope or --tlds"
    EXCLUDED = "excluded", "ruled out by --include or --exclude"
    TOO_DEEP = "too-deep", "beyond --max-depth"
    OFF_LANGUAGE = "off-language", "linked only from pages outside the wanted or known languages"
    HOST_LIMIT = "host-limit", "its host has reached --max-pages-per-host"
    BARREN = "barren", "its host or section yields no text in the wanted languages"
    TRAP = "trap", "one of an endless series of addresses"


class RawDocument(NamedTuple):
    """A successful answer, as fetched or as read from an archive or file."""

    url: str
    body: bytes  # without transfer or content encoding
    fetched: float  # seconds since the epoch
    headers: Sequence[tuple[bytes, bytes]] = ()
    labels: tuple[str, ...] = ()  # the opt-outs that the site's own rule files state for it


class Skipped(NamedTuple):
    fate: Fate
    detail: str = ""


class Prints(NamedTuple):
    """Hashes by which the store finds repeated text. The lists have one item per paragraph."""

    ends: list[int]  # offsets into the tagged text
    hashes: list[int]
    sizes: list[int]  # in characters, without spaces
    samples: list[int]  # two 16-bit MinHash values, which mostly survive a small edit
    signature: bytes  # MinHash of the whole text; empty if it is too short for one


class Part(NamedTuple):
    """The paragraphs of a document that go to one file."""

    language: str
    tagged: bytes
    sentences: int
    tokens: int
    prints: Prints | None = None
    content: Sequence[float] | None = None  # per paragraph, how surely it is main content


class Document(NamedTuple):
    url: str
    checksum: int  # of the bytes
    text_checksum: int  # of the text and the address without its query; catches unknown session ids
    known: bool  # if not, its only part is in the closest language
    parts: list[Part]
    title: str | None
    fetched: float
    declared_encoding: str | None
    encoding: str
    confidence: float
    licence: str | None
    labels: tuple[str, ...]
    dropped: dict[str, int]  # paragraphs that cleaning removed, by reason
