"""Dates as sites write them."""

import datetime
import re
from typing import NamedTuple

from rpavouk.readers.html.metadata.words import MONTHS, WORDS

FIRST_YEAR, LAST_YEAR = 1980, 2059  # outside them are placeholders such as 1970-01-01, and history
BUDDHIST_ERA = 543  # Thai sites count years from it
MAX_MONTH_NAME = 24  # characters, with the spaces after it

_NAME = r"[^\s\d,./()|:;'’–-]{1,20}+"
_ORDINAL = r"(?:\s?(?:st|nd|rd|th|er|º|°|ª|-?го|-?е)(?![^\W\d]))?+"
_SHORT_YEAR = r"\d\d(?![:.]?\d)"
_DATE = re.compile(
    rf"""\d(?<!\d\d)(?:
      (?P<ymd>\d{{3}}(?:\s*+[-./年년]\s*+\d\d?\s*+[-./月월]|[\s./-]++(?:m\.\s)?{_NAME}[./-]?)
        \s*+\d\d?(?!\d|[,.]?\s\d{{4}})(?:\s?[日일])?)
    | (?P<numbers>\d?(?:\s*+\.\s*+\d\d?\s*+\.\s*+|\s?/\s?\d\d?\s?/\s?|-\d\d?-)(?:\d{{4}}|{_SHORT_YEAR}))
    | (?P<dmy>\d?{_ORDINAL}[\s./,-]*+(?:de\s++|of\s++|d['’])?(?P<month>{_NAME})[\s.,/-]*+(?:del?\s++)?
        (?:\d{{4}}|['’]?{_SHORT_YEAR}))
    | (?P<mdy>\d?{_ORDINAL}(?:\s\d\d:\d\d:\d\d)?[\s,./]++\d{{4}})
    )(?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(_NAME)
_STAMP = re.compile(r"\s*+(\d{4})-?(\d\d)-?(\d\d)(?:\D|\d{4,6}\b|$)")
_DAY_BEFORE = re.compile(r"(?<![\d:.])\d\d?(?:\.(?:\s?\d\d?\.)?\s?[-–]\s?|[-–])$")
_HOURS_AFTER = re.compile(r"[\s,]*+\d\d?[:.]\d\d\D{0,5}[-–]\s?\d\d?[:.]\d\d")
_RANGES = frozenset(WORDS["dates"]["ranges"])
_HAN = "一二三四五六七八九"
_HAN_DATE = re.compile(rf"([〇○零{_HAN}]{{4}})年(十[一二]?|[{_HAN}])月([二三]?十[{_HAN}]?|[{_HAN}])日")
_HAN_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")


# A date's readings as YYYY-MM-DD: under "" if it has one, or else by language or by order, such as "dmy".
Days = dict[str, str]


class Written(NamedTuple):
    start: int
    end: int
    days: Days


def find_dates(text: str) -> list[Written]:
    """They come in order, and do not overlap."""
    found, at = list[Written](), 0
    while match := _DATE.search(text, at):
        start, days = _read(match)
        if days and start >= (found[-1].end if found else 0):
            found.append(Written(start, match.end(), days if len(set(days.values())) > 1 else {"": days.popitem()[1]}))
            at = match.end()
        else:
            at = match.start() + 1
    if "年" in text and not found:
        days_in_han = ((han, iso_day(*map(_han_number, han.groups()))) for han in _HAN_DATE.finditer(text))
        return [Written(*han.span(), {"": day}) for han, day in days_in_han if day]
    return found


def is_in_period(text: str, dates: list[Written], index: int) -> bool:
    """Whether this one of a text's dates begins or ends a span of days or hours, as an event's does."""
    start, end, _ = dates[index]
    if index and text[dates[index - 1].end : start].strip() in _RANGES:
        return True
    if index + 1 < len(dates) and text[end : dates[index + 1].start].strip() in _RANGES:
        return True
    return bool((start and _DAY_BEFORE.search(text, max(start - 10, 0), start)) or _HOURS_AFTER.match(text, end))


def stated_day(value: str) -> str | None:
    """The day of a value that is meant for machines, if it has one reading."""
    if not value:
        return None
    if match := _STAMP.match(value):
        return iso_day(int(match[1]), int(match[2]), int(match[3]))
    return next((written.days.get("") for written in find_dates(value[:100])), None)


def iso_day(year: int, month: int, day: int) -> str | None:
    if year > LAST_YEAR:
        year -= BUDDHIST_ERA
    try:
        return datetime.date(year, month, day).isoformat() if FIRST_YEAR <= year <= LAST_YEAR else None
    except ValueError:
        return None


def _read(match: re.Match[str]) -> tuple[int, Days]:
    start, text = match.start(), match.string
    numbers = list(map(int, _NUMBER.findall(match[0])))
    if match["ymd"]:
        months = {"": numbers[1]} if len(numbers) == 3 else _months(_WORD.findall(match[0])[-1])
        return start, _days(numbers[0], months, numbers[-1])
    year = numbers[-1] if numbers[-1] > 99 else FIRST_YEAR + (numbers[-1] - FIRST_YEAR) % 100
    if match["numbers"]:
        return start, _numeric_days(match, numbers[0], numbers[1], year)
    if match["dmy"]:
        return start, _days(year, _months(match["month"]), numbers[0])
    before = text[max(start - MAX_MONTH_NAME, 0) : start]
    name = "".join(_WORD.findall(before)[-1:])
    if not name or not before.rstrip(" \t./-").endswith(name):
        return start, {}
    return start - len(before) + before.rindex(name), _days(year, _months(name), numbers[0])


def _numeric_days(match: re.Match[str], first: int, second: int, year: int) -> Days:
    written, before = match[0], match.string[: match.start()][-1:]
    is_short = not written[-4:].isdigit()
    if is_short and (before in ("v", ".", "/", "-") or len(written) < len("1.10.20")):  # a version
        return {}
    day_first, month_first = iso_day(year, second, first), iso_day(year, first, second)
    if "." in written and (day_first or is_short):
        month_first = None
    # With a short year, this is also what programs write when they know no language.
    orders = ("short dmy", "short mdy") if is_short else ("dmy", "mdy")
    return {order: day for order, day in zip(orders, (day_first, month_first), strict=True) if day}


def _months(name: str) -> dict[str, int]:
    return MONTHS.get(name.lower(), {})


def _days(year: int, months: dict[str, int], day: int) -> Days:
    if len(distinct := set(months.values())) == 1:
        months = {"": distinct.pop()}
    return {language: found for language, month in months.items() if (found := iso_day(year, month, day))}


def _han_number(numeral: str) -> int:
    tens, ten, units = numeral.translate(_HAN_DIGITS).partition("十")
    return int(tens or 1) * 10 + int(units or 0) if ten else int(tens)
