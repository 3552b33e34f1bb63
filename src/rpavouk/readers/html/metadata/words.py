"""The tables of data/words.toml and data/calendar.txt."""

import tomllib
from enum import IntEnum

from rpavouk.readers.html.metadata.marks import DATA


class Label(IntEnum):
    """What a word of a byline says of what follows it. 0 stands for none. _tokens.pxd has the same numbers."""

    PUBLISHED, UPDATED, EVENT, AUTHOR, WORK, BY, CREDIT, TOPIC, READING, FILLER, AND = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11


WORDS = tomllib.loads((DATA / "words.toml").read_text("utf-8"))

LABELS: dict[str, int] = {}
MONTHS: dict[str, dict[str, int]] = {}  # by name, the month that it means in each language
SHORT_WEEKDAYS: set[str] = set()  # many are also words and names, so they count only before a date


def _fill_tables() -> None:
    lines = [line for line in (DATA / "calendar.txt").read_text("utf-8").splitlines() if not line.startswith("#")]
    lines += [f"{language}|{months}||" for language, months in WORDS["dates"]["months"].items()]
    for line in lines:
        language, *months, weekdays, abbreviations = line.split("|")
        LABELS.update(dict.fromkeys(weekdays.split(), Label.FILLER.value))
        SHORT_WEEKDAYS.update(abbreviations.split())
        for month, names in enumerate(months, 1):
            for name in names.split():
                MONTHS.setdefault(name, {})[language] = month
    for label in reversed(Label):  # a word in two lists has the earlier label
        LABELS.update(dict.fromkeys(WORDS["labels"][label.name].split(), label.value))


_fill_tables()
