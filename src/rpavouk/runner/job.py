"""The options that crawling and building share, and how a run tells of itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rpavouk.pipeline.recipe import Recipe


@dataclass(frozen=True)
class Job:
    folder: Path = Path()
    recipe: Recipe = field(default_factory=Recipe)
    workers: int | None = None  # None: one per core
    max_pages: int | None = None  # this and max_tokens count all runs in the folder
    max_tokens: int | None = None
    max_time: float | None = None  # seconds of this run
    on_shared_disk: bool = False  # a cluster's shard: other machines open it later, and nobody reads it meanwhile


@dataclass(frozen=True)
class Summary:
    """The state of a corpus during or after a run. Counts cover all runs in the folder."""

    documents: Mapping[str, int]  # by language
    tokens: Mapping[str, int]  # by language
    fates: Mapping[str, int]  # addresses by what became of them
    dropped_paragraphs: Mapping[str, int]  # by reason
    queued: int
    pages_this_run: int
    seconds: float
    stopped_by: str | None = None  # "max-pages", "max-tokens", "max-time" or "interrupt"; None if the work ran out
    notes: tuple[str, ...] = ()


def _ignore(_: object) -> None:
    pass


@dataclass(frozen=True)
class Listener:
    message: Callable[[str], None] = _ignore
    progress: Callable[[Summary], None] = _ignore
    finished: Callable[[Summary], None] = _ignore  # also after an interrupt
