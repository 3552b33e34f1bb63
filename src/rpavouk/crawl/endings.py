"""Explains a crawl that ended early, and what became of one address."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rpavouk import addresses
from rpavouk.addresses import Start
from rpavouk.corpus.store import Store
from rpavouk.crawl.options import CrawlOptions
from rpavouk.document import Fate
from rpavouk.errors import InputError

MAX_CHAIN = 20
_UNREAD = (Fate.FETCH_FAILED, Fate.HTTP_ERROR, Fate.BAD_REDIRECT, Fate.ROBOTS, Fate.PRIVATE_ADDRESS, Fate.REDIRECT)
_ADVICE = {
    Fate.OUT_OF_SCOPE: "Its links lead outside the scope: try a wider --scope.",
    Fate.EXCLUDED: "--include or --exclude rules out its links.",
    Fate.OFF_LANGUAGE: "It is in no known language, so its links were not followed: try --tunnel 1, or other models.",
    Fate.ROBOTS: "robots.txt forbids its links.",
    Fate.PRIVATE_ADDRESS: "Its links lead to private addresses: see --allow-private.",
}


class Step(NamedTuple):
    url: str
    fate: Fate | None  # None: still queued
    detail: str
    parent: str | None
    depth: int

    def __str__(self) -> str:
        if self.fate is None:
            return f"queued ({self.detail})" if self.detail else "queued"
        return f"{self.fate.meaning} ({self.detail})" if self.detail else self.fate.meaning


def history(db: sqlite3.Connection, url: str) -> list[Step]:
    """The address's fate, then those of the addresses that it redirected to. Empty if it was never met."""
    query = """
        SELECT a.url, a.fate, a.detail, parent.url, a.depth, problem, not_before FROM addresses AS a
        LEFT JOIN addresses AS parent ON parent.key = a.parent LEFT JOIN hosts ON hosts.id = a.host WHERE a.key = ?
    """
    steps: list[Step] = []
    while len(steps) < MAX_CHAIN and (row := db.execute(query, (addresses.key(url),)).fetchone()):
        stored_url, fate, detail, parent, depth, problem, not_before = row
        if any(step.url == stored_url for step in steps):
            break
        if fate is None:
            detail = problem or detail or ("its host is resting" if (not_before or 0) > time.time() else "")
        steps.append(Step(stored_url, fate and Fate(fate), detail or "", parent, depth))
        if fate != Fate.REDIRECT:
            break
        url = detail
    return steps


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
        fallback = "None of its links led to text." if found else "It has no links to follow, or says nofollow."
        advice = next((_ADVICE[fate] for fate in found if fate in _ADVICE), None)
        yield f"The crawl ended at its start page. {advice or f'{fallback} Try --sitemaps, or another start page.'}"
