"""Explains a crawl that ended early."""

from collections.abc import Iterator, Sequence

from rpavouk.blocklist import Blocklist
from rpavouk.document import Fate
from rpavouk.errors import InputError
from rpavouk.fetch.links import Start
from rpavouk.messages import LOGGER
from rpavouk.settings import CrawlOptions
from rpavouk.store.history import history
from rpavouk.store.tables import State

_UNREAD = (
    *(Fate.FETCH_FAILED, Fate.HTTP_ERROR, Fate.BAD_REDIRECT, Fate.REDIRECT),
    *(Fate.ROBOTS, Fate.PRIVATE_ADDRESS, Fate.BLOCKLISTED),
)
_ADVICE = {
    Fate.OUT_OF_SCOPE: "Its links lead outside the scope: try a wider --scope.",
    Fate.BLOCKLISTED: "Its links lead to domains in a --blocklist file.",
    Fate.EXCLUDED: "--include or --exclude rules out its links.",
    Fate.OFF_LANGUAGE: "It is in no known language, so its links were not followed: try --tunnel 1, or other models.",
    Fate.ROBOTS: "robots.txt forbids its links.",
    Fate.PRIVATE_ADDRESS: "Its links lead to private addresses: see --allow-private.",
}


def warn_of_blocked(starts: Sequence[Start], blocklist: Blocklist) -> None:
    """A lone start page is left to `require_a_start`."""
    if len(starts) > 1 and (blocked := [start.url for start in starts if blocklist.blocks(start.url)]):
        LOGGER.warning(f"--blocklist keeps out {len(blocked):,} of the start pages. The first is {blocked[0]}")


def start_failure(state: State, url: str) -> str | None:
    """Why the start page could not be read, if it could not."""
    if not (steps := history(state, url)) or ((last := steps[-1]).fate is not None and last.fate not in _UNREAD):
        return None
    if last.fate == Fate.REDIRECT:
        return f"cannot read {url}: it redirects in a circle"
    if last.fate == Fate.BLOCKLISTED and len(steps) > 1:
        return f"cannot read {url}: it redirects to {last.url}, whose domain is in a --blocklist file"
    return f"cannot read {url}: {last.detail or last.explanation}"


def require_a_start(state: State, starts: Sequence[Start]) -> None:
    failures = []
    for start in starts:
        if (failure := start_failure(state, start.url)) is None:
            return
        failures.append(failure)
    if failures:
        raise InputError(
            failures[0] + (f", nor any of the {len(failures) - 1} other start pages" if failures[1:] else "")
        )


def notes(state: State, options: CrawlOptions) -> Iterator[str]:
    fates = state.counts.fates
    if queued := state.counts.totals["queued"]:
        yield f"{queued:,} addresses wait on hosts that did not answer or asked for a pause. Run again to try them."
    elif fates[Fate.STORED.value] + fates[Fate.UNKNOWN_LANGUAGE.value] <= 1 and options.max_depth != 0:
        yield from _why_no_further(state)


def _why_no_further(state: State) -> Iterator[str]:
    found = state.addresses.fates_of_links()
    if Fate.STORED in found or Fate.UNKNOWN_LANGUAGE in found:
        return
    if state.counts.fates[Fate.TDM_RESERVED.value]:
        yield "The site reserves text and data mining rights. If the law exempts you, see --keep-tdm-reserved."
        return
    fallback = "None of its links led to text." if found else "It has no links to follow, or says nofollow."
    advice = next((_ADVICE[fate] for fate in found if fate in _ADVICE), None)
    yield f"The crawl ended at its start page. {advice or f'{fallback} Try --sitemaps, or another start page.'}"
