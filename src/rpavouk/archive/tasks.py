"""What a worker does for `build`. Workers read the files themselves, which keeps the coordinator idle."""

import gzip
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rpavouk import addresses
from rpavouk.archive.framing import GZIP_MAGIC, Frame, gzip_frames
from rpavouk.document import MAX_DOCUMENT_BYTES, Document, Fate, RawDocument, Skipped

if TYPE_CHECKING:
    from rpavouk.pipeline.processing import Pipeline

_MEDIA_TYPES = {".html": b"text/html", ".htm": b"text/html", ".xhtml": b"text/html", ".txt": b"text/plain"}


class Item(NamedTuple):
    source: str  # the input's name in the state
    progress: int  # how far the input has been read once this is stored
    url: str = ""
    key: int = 0
    result: Document | Skipped | None = None  # None: it only marks progress


def read_files(pipeline: "Pipeline", files: Sequence[tuple[str, Path]]) -> list[Item]:
    return [_item(pipeline, source, 1, path.as_uri(), _read_file(path)) for source, path in files]


def read_range(pipeline: "Pipeline", source: str, path: Path, start: int, stop: int, at_record: bool) -> list[Item]:
    with path.open("rb") as file:
        return read_frames(pipeline, source, path, gzip_frames(file, start, stop, at_record=at_record))


def read_frames(pipeline: "Pipeline", source: str, path: Path, frames: Iterable[Frame]) -> list[Item]:
    from rpavouk.archive.records import read_record

    items, end, uri = [], None, path.as_uri()
    for frame in frames:
        end = frame.end
        if found := read_record(frame, f"{uri}?offset={frame.start}"):
            items.append(_item(pipeline, source, end, *found))
    return items if end is None else [*items, Item(source, end)]


def _item(pipeline: "Pipeline", source: str, progress: int, url: str, found: RawDocument | Skipped) -> Item:
    result = found if isinstance(found, Skipped) else pipeline.process(found).result
    return Item(source, progress, url, addresses.key(url), result)


def _read_file(path: Path) -> RawDocument | Skipped:
    try:
        status = path.stat()
        with path.open("rb") as file:
            body = file.read(min(status.st_size, MAX_DOCUMENT_BYTES + 1))
        if is_packed := body.startswith(GZIP_MAGIC):
            with gzip.open(path) as unpacked:
                body = unpacked.read(MAX_DOCUMENT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        return Skipped(Fate.DAMAGED, getattr(error, "strerror", None) or str(error))
    suffix = Path(path.stem if is_packed else path.name).suffix.lower()
    headers = [(b"Content-Type", _MEDIA_TYPES[suffix])] if suffix in _MEDIA_TYPES else []
    return RawDocument(path.as_uri(), body, status.st_mtime, headers)
