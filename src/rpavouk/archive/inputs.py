"""Dividing the inputs of `build` into tasks, without what earlier runs have read."""

import gzip
import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rpavouk.addresses import hash64
from rpavouk.archive import framing, tasks
from rpavouk.archive.framing import Frame
from rpavouk.corpus.state import HIDDEN
from rpavouk.errors import InputError

RANGE_BYTES = 2**18  # of a compressed archive: about 20 ms of work
BATCH_BYTES, BATCH_FILES = 2**20, 32
_ARCHIVE_NAME = re.compile(r"\.(?:warc|wet)(?:\.gz)?(?:\.open)?$", re.I)
_NOT_DOCUMENTS = (".css", ".js", ".mjs", ".map", ".json", ".svg", ".frq", ".cdx")


class Task(NamedTuple):
    function: Callable[..., list[tasks.Item]]
    arguments: tuple[Any, ...]
    size: int  # bytes of input
    if_fatal: list[tasks.Item]  # what to record if it kills its worker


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
        for folder, folders, files in os.walk(top):
            if HIDDEN in folders:
                folders[:], files = [] if Path(folder) == output else ["warc"], []
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for name in sorted(files):
                if not name.startswith(".") and not name.lower().endswith(_NOT_DOCUMENTS):
                    yield Path(folder, name), False


def plan(
    inputs: Sequence[Path], output: Path, progress: Callable[[str], int], share: tuple[int, int]
) -> Iterator[Task | None]:
    """`share` is a shard's number and the number of shards. None lets the caller attend to other things."""
    batch: list[tuple[str, Path]] = []
    batch_bytes = archives = 0
    for number, (path, is_named) in enumerate(walk(inputs, output)):
        if number % 500 == 499:
            yield None
        if not path.is_file():
            continue
        if _ARCHIVE_NAME.search(path.name) or (is_named and _starts_like_warc(path)):
            archives += 1
            if archives % share[1] == share[0]:
                yield from _archive_tasks(path, progress)
            continue
        status = path.stat()
        source = f"{path.as_uri()} {status.st_size} {status.st_mtime_ns}"  # a changed file is read again
        if hash64(os.fsencode(path)) % share[1] == share[0] and not progress(source):
            batch.append((source, path))
            batch_bytes += status.st_size
        if len(batch) >= BATCH_FILES or batch_bytes >= BATCH_BYTES:
            yield _files_task(batch, batch_bytes)
            batch, batch_bytes = [], 0
    if batch:
        yield _files_task(batch, batch_bytes)


def _files_task(batch: list[tuple[str, Path]], size: int) -> Task:
    return Task(tasks.read_files, (batch,), size, [tasks.Item(source, 1, path.as_uri()) for source, path in batch])


def _starts_like_warc(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(2**12)
    return b"WARC/" in (head[:5], framing.peek_inside(head, 5))


def _archive_tasks(path: Path, progress: Callable[[str], int]) -> Iterator[Task | None]:
    with path.open("rb") as file:
        head = file.read(256)
        source = f"{path.as_uri()} {hash64(head)}"  # an archive that has only grown is read on
        done, size = progress(source), path.stat().st_size
        is_packed = head.startswith(framing.GZIP_MAGIC) or path.suffix.lower() == ".gz"
        if is_packed and framing.has_member_per_record(file):
            for start in range(done, size, RANGE_BYTES):
                stop = min(start + RANGE_BYTES, size)
                failure = tasks.Item(source, stop, f"{path.as_uri()}?offset={start}")
                yield Task(tasks.read_range, (source, path, start, stop, start == 0), stop - start, [failure])
            return
        file.seek(0)
        frames: list[Frame] = []
        for frame in _stream_frames(gzip.GzipFile(fileobj=file) if is_packed else file, done):
            frames.append(frame)
            if frame.end - frames[0].start >= BATCH_BYTES:
                yield _frames_task(source, path, frames)
                frames = []
        if frames:
            yield _frames_task(source, path, frames)


def _stream_frames(stream: Any, start: int) -> Iterator[Frame]:
    try:
        stream.seek(start)
        for frame in framing.plain_frames(stream):
            start = frame.end
            yield frame
    except (EOFError, zlib.error, gzip.BadGzipFile):  # one gzip stream cannot be picked up after a fault
        yield Frame(start, start, None)


def _frames_task(source: str, path: Path, frames: list[Frame]) -> Task:
    failure = tasks.Item(source, frames[-1].end, f"{path.as_uri()}?offset={frames[0].start}")
    return Task(tasks.read_frames, (source, path, frames), frames[-1].end - frames[0].start, [failure])
