"""Fetching file addresses."""

from pathlib import Path

from rpavouk.corpus.state import HIDDEN
from rpavouk.corpus.stored import is_corpus_file
from rpavouk.crawl.answers import Answer, Body, Failure, Listing, Request, too_large
from rpavouk.crawl.selection import local_path
from rpavouk.document import Fate


def fetch(request: Request) -> Answer:
    if not request.url.startswith("file:///"):
        return Failure(Fate.FETCH_FAILED, "a file on another machine")
    try:
        return _read(local_path(request.url), request)
    except OSError as error:
        return Failure(Fate.FETCH_FAILED, (error.strerror or "cannot be read").lower())


def _read(path: Path, request: Request) -> Answer:
    if path.is_dir():
        entries = [entry for entry in sorted(path.iterdir()) if not entry.name.startswith(".")]
        if (path / HIDDEN).is_dir():  # a corpus, perhaps the one that this crawl is writing
            entries = [entry for entry in entries if not (entry.match("neznamy-*") or is_corpus_file(entry))]
        return Listing([entry.as_uri() for entry in entries])
    if path.stat().st_size > request.max_bytes:
        return too_large(request)
    return Body(path.read_bytes()) if path.is_file() else Failure(Fate.NOT_TEXT, "not a regular file")
