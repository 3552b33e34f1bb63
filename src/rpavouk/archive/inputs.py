"""Dividing the inputs of `build` into tasks, without what earlier runs have read."""

import contextlib
import gzip
import os
import re
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from rpavouk.addresses import hash64
from rpavouk.archive import framing, tasks
from rpavouk.archive.framing import Frame
from rpavouk.errors import InputError
from rpavouk.store.database import HIDDEN

RANGE_BYTES = 2**18  # of a compressed archive: about 20 ms of work
BATCH_BYTES, BATCH_FILES = 2**20, 32
SKIP_BYTES = 2**24
_GZIP_FAULTS = (EOFError, zlib.error, gzip.BadGzipFile)
_ARCHIVE_NAME = re.compile(r"\.(?:warc|wet)(?:\.gz)?(?:\.open)?$", re.I)
_NOT_DOCUMENTS = (".css", ".js", ".mjs", ".map", ".json", ".svg", ".frq", ".cdx")


class Task(NamedTuple):
    function: Callable[..., list[tasks.Item]] | None  # None: there is nothing to do but record the items
    arguments: tuple[Any, ...]
    items: list[tasks.Item]  # recorded as failures if the function kills its worker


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
        if _ARCHIVE_NAME.search(path.name) or (is_named and _starts_like_warc(path)):
            archives += 1
            if archives % share[1] == share[0]:
                yield from _archive_tasks(path, progress)
            continue
        source = file_source(path, status.st_size, status.st_mtime_ns)
        if hash64(os.fsencode(path)) % share[1] == share[0] and not progress(source):
            batch.append((source, path))
            batch_bytes += status.st_size
        if len(batch) >= BATCH_FILES or batch_bytes >= BATCH_BYTES:
            yield _files_task(batch)
            batch, batch_bytes = [], 0
    if batch:
        yield _files_task(batch)


def file_source(path: Path, size: int, modified_ns: int) -> str:
    """A file's name in the state. A changed file has another, and is read again."""
    return f"{path.as_uri()} {size} {modified_ns}"


def archive_source(path: Path, head: bytes) -> str:
    """An archive's name in the state. One that has only grown keeps it, and is read on."""
    return f"{path.as_uri()} {hash64(head)}"


def _files_task(batch: list[tuple[str, Path]]) -> Task:
    return Task(tasks.read_files, (batch,), [tasks.Item(source, 1, path.as_uri()) for source, path in batch])


def _starts_like_warc(path: Path) -> bool:
    with tasks.opened(path) as file:
        return framing.starts_like_warc(file.read(2**12))


def _archive_tasks(path: Path, progress: Callable[[str], int]) -> Iterator[Task | None]:
    with tasks.opened(path) as file:
        head, size = file.read(256), path.stat().st_size
        source = archive_source(path, head)
        if progress(whole := f"{source} {size}"):
            return
        done = progress(source)
        has_magic = head.startswith(framing.GZIP_MAGIC)
        if not has_magic and (path.suffix.lower() != ".gz" or framing.starts_like_warc(head)):
            file.seek(done)
            for frames in _batches(framing.plain_frames(file)):
                start, stop = frames[0].start, frames[-1].start + 1
                yield Task(tasks.read_plain, (source, path, start, stop), _lost(source, path, start, frames[-1].end))
        elif framing.has_member_per_record(file):
            for start in range(done, size, RANGE_BYTES):
                stop = min(start + RANGE_BYTES, size)
                arguments = (source, path, start, stop, start == done)
                yield Task(tasks.read_members, arguments, _lost(source, path, start, stop))
        else:
            file.seek(0)
            yield from _stream_tasks(source, path, gzip.GzipFile(fileobj=file), done)
    yield Task(None, (), [tasks.Item(whole, 1)])


def _stream_tasks(source: str, path: Path, stream: gzip.GzipFile, done: int) -> Iterator[Task | None]:
    """One gzip stream can be read only from its beginning, and so only here."""
    with contextlib.suppress(*_GZIP_FAULTS):  # reading on meets the fault again, and reports it
        for step in range(0, done, SKIP_BYTES):
            stream.seek(step)
            yield None
    for frames in _batches(_stream_frames(stream, done)):
        yield Task(tasks.read_frames, (source, path, frames), _lost(source, path, frames[0].start, frames[-1].end))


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


def _lost(source: str, path: Path, start: int, stop: int) -> list[tasks.Item]:
    return [tasks.Item(source, stop, f"{path.as_uri()}?offset={start}", start=stop)]
