"""Making a corpus, and reading one."""

import asyncio
import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, Unpack, get_args, get_origin

from rpavouk.addresses import Start, parse_start
from rpavouk.api.options import AnyPath, Options, plan
from rpavouk.api.texts import Document, document_of
from rpavouk.corpus.stored import StoredCorpus
from rpavouk.errors import InputError
from rpavouk.runner.job import Listener, Summary


async def crawl_async(urls: str | Iterable[str], output: AnyPath, **options: Unpack[Options]) -> Summary:
    """Crawl into the folder `output`, or resume there. Cancelling it makes a last checkpoint."""
    from rpavouk.crawl import crawler  # every command imports this module, and few of them crawl

    _check_types(options)
    if not (starts := _starts(urls)):
        raise InputError("Give at least one URL to start from.")
    return await crawler.crawl(starts, *plan(output, options), Listener())


def crawl(urls: str | Iterable[str], output: AnyPath, **options: Unpack[Options]) -> Summary:
    """Like crawl_async, but it waits. It has a thread of its own, so it works where an event loop is running."""
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop = runner.get_loop()
    task = loop.create_task(crawl_async(urls, output, **options))

    def work() -> None:
        with runner:
            runner.run(asyncio.wait([task]))

    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(work).result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise
    return task.result()


def _starts(urls: object) -> list[Start]:
    given: list[Any] = list(urls) if isinstance(urls, Iterable) and not isinstance(urls, str | bytes) else [urls]
    for url in given:
        if not isinstance(url, str):
            raise TypeError(f"a URL must be a str, not {type(url).__name__}")
    return list(map(parse_start, given))


def _check_types(options: Mapping[str, object]) -> None:
    """Otherwise `dedup="no"` would turn it on, and `workers="2"` would fail far from its cause."""
    for name, annotation in Options.__annotations__.items():
        value, kinds = options.get(name), _kinds(annotation)
        if value is not None and (not isinstance(value, kinds) or (isinstance(value, bool) and bool not in kinds)):
            raise TypeError(f"{name} must be {kinds[0].__name__}, not {value!r}")


def _kinds(annotation: Any) -> tuple[type, ...]:
    origin = get_origin(annotation)
    if origin in (Union, UnionType):
        return tuple(kind for each in get_args(annotation) for kind in _kinds(each))
    if origin is Literal:
        return (str,)
    if origin is Iterable:
        return (Iterable, os.PathLike)
    return (float, int) if annotation is float else (origin or annotation,)


class Corpus:
    """The documents in known languages of an output folder, also while a crawl is writing to it."""

    def __init__(self, folder: AnyPath) -> None:
        self.folder = Path(folder)
        with StoredCorpus(self.folder) as stored:
            self.languages: list[str] = stored.languages

    def __iter__(self) -> Iterator[Document]:
        return self.documents()

    def documents(self, language: str | None = None) -> Iterator[Document]:
        """Those in one language, or in all; by language, and then in the order in which they were stored."""
        with StoredCorpus(self.folder) as stored:
            for own in stored.languages:
                if language is None or own.lower() == language.lower():
                    yield from map(document_of, stored.documents(own))
