"""Dividing the inputs of `build` into tasks, without what earlier runs have read."""

import contextlib
import gzip
import os
import re
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import groupby, takewhile
from pathlib import Path
from typing import IO, Any, NamedTuple, NoReturn

from rpavouk.addresses import hash64
from rpavouk.archive import framing, tasks
from rpavouk.archive.framing import Frame
from rpavouk.errors import InputError
from rpavouk.store.database import HIDDEN
from rpavouk.store.tables.runs import FailedInput

RANGE_BYTES = 2**18  # of a compressed archive: about 20 ms of work
BATCH_BYTES, BATCH_FILES = 2**20, 32
SKIP_BYTES = 2**24
HEAD_BYTES = 256  # stored: an archive is known by so much of its beginning
_GZIP_FAULTS = (EOFError, zlib.error, gzip.BadGzipFile)
_ARCHIVE_NAME = re.compile(r"\.(?:warc|wet)(?:\.gz)?(?:\.open)?$", re.I)
_NOT_DOCUMENTS = (".css", ".js", ".mjs", ".map", ".json", ".svg", ".frq", ".cdx")


class Task(NamedTuple):
    function: Callable[..., list[tasks.Item]] | None  # None: there is nothing to do but record the items
    arguments: tuple[Any, ...]
    items: Sequence[tasks.Item] = ()  # of one file or record; recorded as failures if the task fails as a whole
    parts: "Callable[[], Iterable[Task]] | None" = None  # of a batch; done in its place if it fails as a whole
    makes_up_for: Sequence[FailedInput] = ()


class Packing(Enum):
    PLAIN = auto()
    MEMBERS = auto()  # a gzip member for each record
    STREAM = auto()  # gzipped as a whole

    @property
    def task_bytes(self) -> int:
        return RANGE_BYTES if self is Packing.MEMBERS else BATCH_BYTES


def check(inputs: Sequence[Path], output: Path) -> list[Path]:
    for path in inputs:
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is not a file or folder.")
        if path.is_dir() and output.resolve() == path.resolve():
            raise InputError(f"{path} is both input and output. Choose another folder with -o.")
        if path.is_dir() and (path / HIDDEN).is_dir() and not (path / "warc").is_dir():
            raise InputError(f"{path} is a corpus that was crawled without --warc, so its pages are gone.")
    return list(dict.fromkeys(path.resolve() for path in inputs))


def walk(inputs: Sequence[Path], output: Path) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was named. Of a corpus folder only the archives count."""
    for top in inputs:
        if not top.is_dir():
            yield top, True
            continue
        for folder, folders, files in os.walk(top, onerror=_refuse_folder):
            if HIDDEN in folders:
                folders[:], files = ["warc"] if "warc" in folders and Path(folder) != output else [], []
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for name in sorted(files):
                if not name.startswith(".") and not _is_no_document(name):
                    yield Path(folder, name), False


def _is_no_document(name: str) -> bool:
    name = name.lower().partition("?")[0]  # wget keeps the query
    return name.endswith(_NOT_DOCUMENTS) or name == "robots.txt" or (name.startswith("sitemap") and ".xml" in name)


def _refuse_folder(error: OSError) -> NoReturn:
    raise tasks.unreadable(error.filename, error)


def plan(
    inputs: Sequence[Path], output: Path, progress: Callable[[str], int], share: tuple[int, int]
) -> Iterator[Task | None]:
    """The tasks for one share of the inputs: a shard's number, and the number of shards.

    Now and then it yields None, which lets the caller attend to other things.
    """
    batch: list[tuple[str, Path]] = []
    batch_bytes = archives = 0
    for number, (path, is_named) in enumerate(walk(inputs, output)):
        if number % 500 == 499:
            yield None
        try:
            status = path.stat()
        except OSError:  # a broken link, or a file that has gone
            continue
        if not stat.S_ISREG(status.st_mode):
            continue
        if is_archive(path, is_named=is_named):
            archives += 1
            if archives % share[1] == share[0]:
                yield from _archive_tasks(path, progress)
            continue
        source = file_source(path, status.st_size, status.st_mtime_ns)
        if hash64(os.fsencode(path)) % share[1] == share[0] and not progress(source):
            batch.append((source, path))
            batch_bytes += status.st_size
        if len(batch) >= BATCH_FILES or batch_bytes >= BATCH_BYTES:
            yield files_task(batch)
            batch, batch_bytes = [], 0
    if batch:
        yield files_task(batch)


def file_source(path: Path, size: int, modified_ns: int) -> str:
    """A file's name in the state. A changed file has another, and is read again."""
    return f"{path.as_uri()} {size} {modified_ns}"


def archive_source(path: Path, head: bytes) -> str:
    """An archive's name in the state. One that has only grown keeps it, and is read on."""
    return f"{path.as_uri()} {hash64(head)}"


def files_task(batch: list[tuple[str, Path]]) -> Task:
    if len(batch) > 1:
        return Task(tasks.read_files, (batch,), parts=lambda: [files_task([file]) for file in batch])
    return Task(tasks.read_files, (batch,), [tasks.Item(source, 1, path.as_uri()) for source, path in batch])


def frames_task(source: str, path: Path, frames: list[Frame]) -> Task:
    first, arguments = frames[0], (source, path, frames)
    if first.start != frames[-1].start:
        return Task(tasks.read_frames, arguments, parts=partial(_task_per_record, source, path, frames))
    from rpavouk.fetch.links import resolve  # slow to load, and few builds come here

    target = framing.target_of(first)
    url = resolve(target, target) or f"{path.as_uri()}?offset={first.start}"
    return Task(tasks.read_frames, arguments, [tasks.Item(source, frames[-1].end, url, start=first.start)])


def _task_per_record(source: str, path: Path, frames: Iterable[Frame]) -> list[Task]:
    """The records of one gzip member stay together, as no offset leads to the later ones."""
    return [frames_task(source, path, list(same)) for _, same in groupby(frames, key=lambda frame: frame.start)]


def _parts_of_range(source: str, path: Path, packing: Packing, start: int, stop: int, at_record: bool) -> list[Task]:
    with tasks.opened(path) as file:
        return _task_per_record(source, path, frames_between(file, packing, start, stop, at_record=at_record))


def frames_between(file: Any, packing: Packing, start: int, stop: int, *, at_record: bool = False) -> list[Frame]:
    """The records that begin in a range. A STREAM is given unpacked."""
    if packing is Packing.MEMBERS:
        return list(framing.gzip_frames(file, start, min(stop, file.seek(0, os.SEEK_END)), at_record=at_record))
    frames = []
    for frame in takewhile(lambda frame: frame.start < stop, _stream_frames(file, start)):
        frames.append(frame)
        if frame.end >= stop:  # to go back for the next one, a stream would start again from its beginning
            break
    return frames


def is_archive(path: Path, *, is_named: bool) -> bool:
    return bool(_ARCHIVE_NAME.search(path.name)) or (is_named and _starts_like_warc(path))


def _starts_like_warc(path: Path) -> bool:
    with tasks.opened(path) as file:
        return framing.starts_like_warc(file.read(2**12))


def packing_of(path: Path, file: IO[bytes]) -> Packing:
    file.seek(0)
    head = file.read(HEAD_BYTES)
    if not head.startswith(framing.GZIP_MAGIC) and (path.suffix.lower() != ".gz" or framing.starts_like_warc(head)):
        return Packing.PLAIN
    return Packing.MEMBERS if framing.has_member_per_record(file) else Packing.STREAM


def _archive_tasks(path: Path, progress: Callable[[str], int]) -> Iterator[Task | None]:
    with tasks.opened(path) as file:
        source, size = archive_source(path, file.read(HEAD_BYTES)), path.stat().st_size
        if progress(whole := f"{source} {size}"):
            return
        done, packing = progress(source), packing_of(path, file)
        parts = partial(_parts_of_range, source, path, packing)
        if packing is Packing.PLAIN:
            file.seek(done)
            for frames in _batches(framing.plain_frames(file)):
                start, stop = frames[0].start, frames[-1].start + 1
                yield Task(tasks.read_plain, (source, path, start, stop), parts=partial(parts, start, stop, True))
        elif packing is Packing.MEMBERS:
            for start in range(done, size, RANGE_BYTES):
                place = (start, min(start + RANGE_BYTES, size), start == done)
                yield Task(tasks.read_members, (source, path, *place), parts=partial(parts, *place))
        else:  # one gzip stream can be read only from its beginning, and so only here
            file.seek(0)
            yield from skip_to(stream := gzip.GzipFile(fileobj=file), done)
            yield from (frames_task(source, path, frames) for frames in _batches(_stream_frames(stream, done)))
    yield Task(None, (), [tasks.Item(whole, 1)])


def skip_to(stream: gzip.GzipFile, offset: int) -> Iterator[None]:
    """Come near the offset in steps, between which the caller attends to other things."""
    with contextlib.suppress(*_GZIP_FAULTS):  # reading on meets the fault again, and reports it
        for step in range(stream.tell(), offset, SKIP_BYTES):
            stream.seek(step)
            yield None


def _stream_frames(stream: Any, start: int) -> Iterator[Frame]:
    try:
        stream.seek(start)
        for frame in framing.plain_frames(stream):
            start = frame.end
            yield frame
    except _GZIP_FAULTS:  # one gzip stream cannot be picked up after a fault
        yield Frame(start, start, None)


def _batches(frames: Iterable[Frame]) -> Iterator[list[Frame]]:
    batch: list[Frame] = []
    for frame in frames:
        batch.append(frame)
        if frame.end - batch[0].start >= BATCH_BYTES:
            yield batch
            batch = []
    if batch:
        yield batch
