"""Which day is meant by a date that has several readings, such as 03/04/2021 or "3. listopad 2021"."""

import re

from rpavouk.readers.html.metadata.dates import Days
from rpavouk.readers.html.metadata.words import WORDS

SAMPLE = 300  # paragraphs that show a page's language and its way of writing dates, and characters of each
MIN_ACCENTED = 0.02  # the share of letters beyond ASCII that shows a text not to be English

_SLASHED = re.compile(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d")
_ACCENTED = re.compile("[\xc0-\u052f]")


def settle(days: Days, language: str, paragraphs: list[str]) -> str | None:
    """`language` is the declared one. None if the page does not tell."""
    if "" in days:
        return days[""]
    text = "\n".join(paragraph[:SAMPLE] for paragraph in paragraphs[:SAMPLE])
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
    undecided = WORDS["dates"]["undecided"]
    return "" if language in undecided or language[:2] in undecided else "dmy"
