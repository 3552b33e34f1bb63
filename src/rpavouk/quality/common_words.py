"""Each bundled language's commonest words, and how much of its running text they make.

A line of the file has a language, its usual value of each of COMMON_WORD_COUNTS, and its words, TAB-separated.
"""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

COMMON_WORD_COUNTS = ("common", "common_pairs", "uncommon_runs")
FILE_NAME = "common_words.tsv"


class CommonWords(NamedTuple):
    usual_shares: tuple[float, ...]
    words: str  # with spaces between them


@functools.cache
def load_common_words(folder: Path) -> dict[str, CommonWords]:
    rows = [line.split("\t") for line in (folder / FILE_NAME).read_text("utf-8").splitlines()]
    return {language: CommonWords(tuple(map(float, shares)), words) for language, *shares, words in rows}


def save_common_words(lists: Mapping[str, CommonWords], folder: Path) -> None:
    rows = [[language, *map(str, shares), words] for language, (shares, words) in sorted(lists.items())]
    (folder / FILE_NAME).write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
