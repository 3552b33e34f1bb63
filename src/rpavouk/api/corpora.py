"""Making a corpus, and reading one."""

import asyncio
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Unpack

from rpavouk.addresses import parse_start
from rpavouk.api.options import AnyPath, Options, plan
from rpavouk.api.texts import Document, document_of
from rpavouk.corpus.stored import StoredCorpus
from rpavouk.crawl import crawler
from rpavouk.errors import InputError
from rpavouk.runner.job import Listener, Summary


async def crawl_async(urls: str | Iterable[str], output: AnyPath, **options: Unpack[Options]) -> Summary:
    """Crawl into the folder `output`, or resume there. Cancelling it makes a last checkpoint."""
    if not (starts := [parse_start(url) for url in ([urls] if isinstance(urls, str) else urls)]):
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


class Corpus:
    """The documents in known languages of an output folder, also while a crawl is writing to it."""

    def __init__(self, folder: AnyPath) -> None:
        self.folder = Path(folder)
        with StoredCorpus(self.folder) as stored:
            self.languages: list[str] = stored.languages

    def __iter__(self) -> Iterator[Document]:
        return self.documents()

    def documents(self, language: str | None = None) -> Iterator[Document]:
        with StoredCorpus(self.folder) as stored:
            for own in stored.languages:
                if language is None or own.lower() == language.lower():
                    yield from map(document_of, stored.documents(own))
