"""Searching a corpus."""

import contextlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from rpavouk.api.arguments import codes, require
from rpavouk.api.options import AnyPath
from rpavouk.query.concordance import Concordance, Hit, parse_query
from rpavouk.query.index import open_index
from rpavouk.settings import COUNT, COUNT_OR_ZERO
from rpavouk.store.reader import StoredCorpus
from rpavouk.store.selection import chosen_languages, warn_of_passed_over


@contextlib.contextmanager
def open_concordance(folder: AnyPath, query: str, languages: Iterable[str], match_case: bool) -> Iterator[Concordance]:
    require("query", query, str)
    require("match_case", match_case, bool)
    terms = parse_query(query)
    with StoredCorpus(Path(folder)) as corpus:
        chosen = chosen_languages(corpus, codes("languages", languages))
        warn_of_passed_over(corpus)
    with open_index(Path(folder), chosen) as index:
        yield Concordance(index, terms, chosen, match_case=match_case)


def search(
    folder: AnyPath,
    query: str,
    *,
    languages: Iterable[str] = (),
    match_case: bool = False,
    width: int = 40,
    limit: int | None = None,
) -> list[Hit]:
    """The occurrences of a word or phrase, with up to `width` characters on each side. A `limit` of 0 is none."""
    COUNT.checked("width", width)
    COUNT_OR_ZERO.checked("limit", limit or 0)
    with open_concordance(folder, query, languages, match_case) as concordance:
        return list(islice(concordance.hits(width), limit or None))


def count_matches(
    folder: AnyPath, query: str, *, languages: Iterable[str] = (), match_case: bool = False
) -> dict[str, int]:
    """By language, how many hits `search` has."""
    with open_concordance(folder, query, languages, match_case) as concordance:
        return concordance.counts()
