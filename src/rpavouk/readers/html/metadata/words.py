"""The tables of data/words.toml and data/calendar.txt."""

import tomllib
from enum import Enum, auto

from rpavouk.readers.html.metadata.marks import DATA


class Label(Enum):
    PUBLISHED = auto()
    UPDATED = auto()
    EVENT = auto()
    AUTHOR = auto()
    WORK = auto()
    BY = auto()
    CREDIT = auto()
    TOPIC = auto()
    READING = auto()
    FILLER = auto()
    AND = auto()


WORDS = tomllib.loads((DATA / "words.toml").read_text("utf-8"))

LABELS: dict[str, Label] = {}
MONTHS: dict[str, dict[str, int]] = {}  # by name, the month that it means in each language
SHORT_WEEKDAYS: set[str] = set()  # many are also words and names, so they count only before a date


def _read_calendar() -> None:
    lines = [line for line in (DATA / "calendar.txt").read_text("utf-8").splitlines() if not line.startswith("#")]
    lines += [f"{language}|{months}||" for language, months in WORDS["dates"]["months"].items()]
    for line in lines:
        language, *months, weekdays, abbreviations = line.split("|")
        LABELS.update(dict.fromkeys(weekdays.split(), Label.FILLER))
        SHORT_WEEKDAYS.update(abbreviations.split())
        for month, names in enumerate(months, 1):
            for name in names.split():
                MONTHS.setdefault(name, {})[language] = month


_read_calendar()
for _label in reversed(Label):  # a word in two lists has the earlier label
    LABELS.update(dict.fromkeys(WORDS["labels"][_label.name].split(), _label))
CONJUNCTIONS = frozenset(WORDS["labels"]["AND"].split())
