"""Reading again the files and records whose processing failed in an earlier command."""

import gzip
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rpavouk import addresses
from rpavouk.archive import inputs, tasks
from rpavouk.archive.inputs import Packing, Task
from rpavouk.document import Fate
from rpavouk.store.tables.runs import FailedInput
from rpavouk.store.writer import Store

_ByOffset = dict[int, list[FailedInput]]


def due(store: Store, paths: Sequence[Path], since: float) -> dict[Path, _ByOffset]:
    """The failures within these inputs, but for those of the command that began at `since`."""
    failures = store.inputs.failures()
    if store.counts.fates[Fate.PROCESSING_FAILED] > len(failures):
        failures += _unplaced(store, {failure.key for failure in failures})
    found: dict[Path, _ByOffset] = defaultdict(lambda: defaultdict(list))
    tops = set(paths)
    for failure in failures:
        path = addresses.local_path(failure.source.partition(" ")[0])
        if failure.since != since and not tops.isdisjoint([path, *path.parents]) and path.is_file():
            found[path][failure.start].append(failure)
    return found


def _unplaced(store: Store, placed: set[int]) -> Iterator[FailedInput]:
    """1.0.0 kept only an address. That of a file, or of a whole batch of records, tells the place too."""
    for url, _ in store.addresses.details_of(Fate.PROCESSING_FAILED, -1):
        uri, _, offset = url.partition("?offset=")
        if uri.startswith("file:") and (key := addresses.key(url)) not in placed:
            yield FailedInput(uri, int(offset) if offset.isdecimal() else 0, key, since=0)


def plan(failures: dict[Path, _ByOffset]) -> Iterator[Task | None]:
    """Like `inputs.plan`, with a task for each file or record."""
    for path, by_offset in sorted(failures.items()):
        if inputs.is_archive(path, is_named=True):
            yield from _record_tasks(path, by_offset)
        else:
            status = path.stat()
            task = inputs.files_task([(inputs.file_source(path, status.st_size, status.st_mtime_ns), path)])
            yield task._replace(makes_up_for=by_offset[0])


def _record_tasks(path: Path, by_offset: _ByOffset) -> Iterator[Task | None]:
    with tasks.opened(path) as file:
        source, packing = inputs.archive_source(path, file.read(inputs.HEAD_BYTES)), inputs.packing_of(path, file)
        file.seek(0)
        stream = gzip.GzipFile(fileobj=file)
        for start, failures in sorted(by_offset.items()):
            is_batch = failures[0].source == path.as_uri()
            if not is_batch and failures[0].source != source:  # another archive has taken its name
                continue
            stop = start + (packing.task_bytes if is_batch else 1)
            if packing is Packing.STREAM:
                yield from inputs.skip_to(stream, start)
            frames = inputs.frames_between(stream if packing is Packing.STREAM else file, packing, start, stop)
            if frames:
                yield inputs.frames_task(source, path, frames)._replace(makes_up_for=failures)
