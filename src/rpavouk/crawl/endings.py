"""Explains a crawl that ended early."""

import sqlite3
from collections.abc import Iterator, Sequence

from rpavouk.addresses import Start
from rpavouk.corpus.store import Store
from rpavouk.crawl.history import history
from rpavouk.crawl.options import CrawlOptions
from rpavouk.document import Fate
from rpavouk.errors import InputError

_UNREAD = (Fate.FETCH_FAILED, Fate.HTTP_ERROR, Fate.BAD_REDIRECT, Fate.ROBOTS, Fate.PRIVATE_ADDRESS, Fate.REDIRECT)
_ADVICE = {
    Fate.OUT_OF_SCOPE: "Its links lead outside the scope: try a wider --scope.",
    Fate.EXCLUDED: "--include or --exclude rules out its links.",
    Fate.OFF_LANGUAGE: "It is in no known language, so its links were not followed: try --tunnel 1, or other models.",
    Fate.ROBOTS: "robots.txt forbids its links.",
    Fate.PRIVATE_ADDRESS: "Its links lead to private addresses: see --allow-private.",
}


def start_failure(db: sqlite3.Connection, url: str) -> str | None:
    """Why the start page could not be read, if it could not."""
    if not (steps := history(db, url)) or ((last := steps[-1]).fate is not None and last.fate not in _UNREAD):
        return None
    if last.fate == Fate.REDIRECT:
        return f"cannot read {url}: it redirects in a circle"
    return f"cannot read {url}: {last.detail or last}"


def require_a_start(store: Store, starts: Sequence[Start]) -> None:
    failures = []
    for start in starts:
        if (failure := start_failure(store.db, start.url)) is None:
            return
        failures.append(failure)
    if failures:
        raise InputError(
            failures[0] + (f", nor any of the {len(failures) - 1} other start pages" if failures[1:] else "")
        )


def notes(store: Store, options: CrawlOptions) -> Iterator[str]:
    fates, queued = store.counts["fates"], store.counts["totals"]["queued"]
    if queued:
        yield f"{queued:,} addresses wait on hosts that did not answer or asked for a pause. Run again to try them."
    if not fates[Fate.STORED.value] + fates[Fate.UNKNOWN_LANGUAGE.value] > 1 and options.max_depth != 0 and not queued:
        query = "SELECT fate FROM addresses WHERE depth > 0 GROUP BY fate ORDER BY count(*) DESC"
        found = [Fate(fate) for (fate,) in store.db.execute(query)]
        if Fate.STORED in found or Fate.UNKNOWN_LANGUAGE in found:
            return
        if fates[Fate.TDM_RESERVED.value]:
            yield "The site reserves text and data mining rights. If the law exempts you, see --keep-tdm-reserved."
            return
        fallback = "None of its links led to text." if found else "It has no links to follow, or says nofollow."
        advice = next((_ADVICE[fate] for fate in found if fate in _ADVICE), None)
        yield f"The crawl ended at its start page. {advice or f'{fallback} Try --sitemaps, or another start page.'}"
