"""What a worker does for `build`. Workers read the files themselves, which keeps the coordinator idle."""

import contextlib
import gzip
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from rpavouk import addresses
from rpavouk.archive.blocking import Pass
from rpavouk.archive.framing import GZIP_MAGIC, Frame, gzip_frames, plain_frames, starts_like_warc
from rpavouk.document import MAX_DOCUMENT_BYTES, Fate, ProcessedPage, RawDocument, Skipped
from rpavouk.errors import InputError
from rpavouk.pipeline.headers import headers_by_name

if TYPE_CHECKING:
    from rpavouk.pipeline.stages import Pipeline


class Item(NamedTuple):
    source: str  # the input's name in the state
    progress: int  # how far the input has been read once this is stored
    url: str = ""
    key: int = 0
    result: ProcessedPage | Skipped | None = None  # None: it only marks progress
    start: int = 0  # of its record


def read_files(pipeline: "Pipeline", _: Pass, files: Sequence[tuple[str, Path]]) -> list[Item]:
    return [_item(pipeline, source, 1, path.as_uri(), _read_file(path)) for source, path in files]


def read_members(
    pipeline: "Pipeline", reading: Pass, source: str, path: Path, start: int, stop: int, at_record: bool
) -> list[Item]:
    with opened(path) as file:
        return read_frames(pipeline, reading, source, path, gzip_frames(file, start, stop, at_record=at_record))


def read_plain(pipeline: "Pipeline", reading: Pass, source: str, path: Path, start: int, stop: int) -> list[Item]:
    with opened(path) as file:
        file.seek(start)
        frames = takewhile(lambda frame: frame.start < stop, plain_frames(file))
        return read_frames(pipeline, reading, source, path, frames)


def read_frames(pipeline: "Pipeline", reading: Pass, source: str, path: Path, frames: Iterable[Frame]) -> list[Item]:
    from rpavouk.archive.records import read_record  # the coordinator has no use for fastwarc

    items, frame, found, uri = [], None, None, path.as_uri()
    for frame in frames:
        found = read_record(frame, f"{uri}?offset={frame.start}")
        if found := found and reading.verdict(*found):
            items.append(_item(pipeline, source, frame.end, *found, frame.start))
    return [*items, Item(source, frame.end, start=frame.start)] if frame and not found else items


@contextlib.contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: Path | str, error: OSError) -> InputError:
    return InputError(f"cannot read {path}: {error.strerror}. Mend that, and the same command resumes.")


def _item(
    pipeline: "Pipeline", source: str, progress: int, url: str, found: RawDocument | Skipped, start: int = 0
) -> Item:
    result = found if isinstance(found, Skipped) else pipeline.process(found).result
    return Item(source, progress, url, addresses.key(url), result, start)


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
    if starts_like_warc(body[:5]):
        return Skipped(Fate.NOT_TEXT, "an archive whose name does not end in .warc or .wet; give it as an input")
    return RawDocument(path.as_uri(), body, status.st_mtime, headers_by_name(path.stem if is_packed else path.name))
