"""The day on which a page was published."""

import datetime
import re

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata.dates import Days, find_dates, iso_day, stated_day
from rpavouk.readers.html.metadata.lines import Line
from rpavouk.readers.html.metadata.statements import Statements, text_of
from rpavouk.readers.html.metadata.surroundings import Surroundings
from rpavouk.readers.html.metadata.words import LABELS, WORDS, Label

MAX_OTHER_WORDS = 8  # in the line of a date that has neither label nor markup
MAX_PLAIN_DATES = 2  # more dates without a label are a list or a timetable
MAX_DATELINE = 70  # characters
SAMPLE = 300  # paragraphs that show a page's language and its way of writing dates
MIN_ACCENTED = 0.02  # the share of letters beyond ASCII that shows a text not to be English

_META_NAMES = WORDS["meta"]["published"].split()
_VAGUE_META_NAMES = WORDS["meta"]["dated"].split()
_IN_ADDRESS = re.compile(r"[/_-](\d{4})([/_-]?)(\d\d)\2(\d\d)(?![^/_.-])")
_SLASHED = re.compile(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d")
_PLACE = re.compile(r"(?:[^\W\d]{3,}+(?:[ /-][^\W\d]++){0,2}\s?[,(–—-])?[ (]*+")
_AFTER_DATELINE = re.compile(r"\s?[)|–—-][\s.:|–—„“«-]*+(\w)")
_ACCENTED = re.compile("[\xc0-\u052f]")


def find_published(around: Surroundings | None, said: Statements, urls: list[str], paragraphs: list[str]) -> str | None:
    stated = [stated_day(text_of(said.article.get("datePublished"))), stated_day(said.first(*_META_NAMES))]
    implied = [*map(_day_in_address, urls), stated_day(said.first(*_VAGUE_META_NAMES))]
    implied.append(stated_day(text_of(said.page.get("datePublished"))))
    known = list(filter(None, stated + implied))
    declared = stated[0] or stated[1]
    if around is None:
        return known[0] if known else None

    def choose(dates: list[Days]) -> str | None:
        confirmed = next((day for day in known if any(day in days.values() for days in dates)), None)
        return confirmed or (_settle(dates[0], said.language, paragraphs) if dates else None)

    shown = choose(_believed(around.opening, around))
    if shown and not (declared and shown not in stated and _is_update(shown, declared, said)):
        return shown
    if found := declared or choose(_believed(around.closing, around)) or (known[0] if known else None):
        return found
    found = choose(_believed(around.opening, around, doubtful=0)) or choose(
        _believed(around.closing, around, doubtful=0)
    )
    return (
        found
        or choose(_believed(around.marked, around))
        or choose([days for text in around.leads() for days in _dateline(text)])
    )


def _dateline(text: str) -> list[Days]:
    """As in "Praha, 3. 4. 2021 – Vláda dnes"."""
    start = text[:MAX_DATELINE]
    for written in find_dates(start):
        place, after = start[: written.start], _AFTER_DATELINE.match(start, written.end)
        is_place = _PLACE.fullmatch(place) and not place[:1].islower()
        label = LABELS.get(place.strip(" ,(-–—").lower())
        if is_place and after and after[1].isupper() and label not in (Label.UPDATED, Label.EVENT):
            return [written.days]
    return []


def _believed(lines: list[Line], around: Surroundings, doubtful: int = marks.UPDATED) -> list[Days]:
    """A date with the `doubtful` marks needs a label."""
    dates = [(line, date) for line in lines for date in line.dates if date.label in (None, Label.PUBLISHED)]
    is_list = len({min(date.days.values()) for _, date in dates}) > MAX_PLAIN_DATES
    found = []
    for line, date in dates:
        is_next = abs(line.places[0] - around.headline) == 1
        if is_list and not is_next and not (date.label and around.is_beside(line)):
            continue
        is_plain = is_next or line.strays <= (MAX_OTHER_WORDS if around.is_beside(line) else 0)
        if date.label or (not date.marks & doubtful and (date.marks & marks.DATED or line.author or is_plain)):
            found.append(date.days)
    return found


def _is_update(shown: str, declared: str, said: Statements) -> bool:
    """A day's difference is only that between time zones."""
    modified = text_of(said.article.get("dateModified")) or said.first("article:modified_time", "og:updated_time")
    later, earlier = map(datetime.date.fromisoformat, (shown, declared))
    return shown == stated_day(modified) and (later - earlier).days > 1


def _settle(days: Days, language: str, paragraphs: list[str]) -> str | None:
    if "" in days:
        return days[""]
    text = "\n".join(paragraph[:200] for paragraph in paragraphs[:SAMPLE])
    if "dmy" in days or "short dmy" in days:
        is_usual = "dmy" in days or language[:2] in WORDS["dates"]["slashes"]
        order = _order_shown(text) or (_usual_order(language, text) if is_usual else "")
        return days.get(order) or days.get(f"short {order}")
    letters = {each: sum(map(text.count, own)) for each, own in WORDS["dates"]["letters"].items()}
    commonest = max(letters, key=letters.__getitem__)
    return days.get(language[:2]) or days.get(commonest if letters[commonest] else "en") or days.get("en")


def _order_shown(text: str) -> str:
    """By the page's other dates, such as 25/12/2020."""
    pairs = [(int(first), int(second)) for first, second in _SLASHED.findall(text)]
    orders = {
        "dmy" if first > second else "mdy"
        for first, second in pairs
        if min(first, second) <= 12 < max(first, second) <= 31
    }
    return orders.pop() if len(orders) == 1 else ""


def _usual_order(language: str, text: str) -> str:
    # Many a theme declares English, whatever is written in it.
    is_accented = len(_ACCENTED.findall(text)) > MIN_ACCENTED * len(text)
    if language in WORDS["dates"]["month_first"]:
        return "" if is_accented else "mdy"
    if language in ("", "en"):
        return "dmy" if is_accented else ""
    return "" if {language, language[:2]} - {"en"} & set(WORDS["dates"]["undecided"]) else "dmy"


def _day_in_address(url: str) -> str | None:
    match = _IN_ADDRESS.search(url)
    return iso_day(int(match[1]), int(match[3]), int(match[4])) if match else None
