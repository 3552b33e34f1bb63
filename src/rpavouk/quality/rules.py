"""The kinds of characters, and the limits of what is counted."""

import tomllib
import unicodedata
from pathlib import Path

DATA = Path(__file__).parent / "data"
_RULES = tomllib.loads((DATA / "rules.toml").read_text("utf-8"))
_MARKS: dict[str, str] = {mark: kind for kind, marks in _RULES["marks"].items() for mark in marks}
_CATEGORIES = {"Nd": "digit", "Ps": "bracket", "Pe": "bracket", "Sc": "currency"}
_LATIN_END = "\u0250"

LIMITS: dict[str, int] = _RULES["limits"]
DEFINITIONS: dict[str, str | float] = {key: str(value) for table in _RULES.values() for key, value in table.items()}


def kind_of(character: str) -> str:
    category = unicodedata.category(character)
    if character in _MARKS:
        return _MARKS[character]
    if character.isspace():
        return "newline" if character == "\n" else "space"
    if category[0] not in "LM":
        return _CATEGORIES.get(category, "symbol")
    for kind, ranges in _RULES["ranges"].items():
        if any(first <= ord(character) <= last for first, last in ranges):
            return str(kind)
    return "capital" if character.isupper() else "letter"


def folded(character: str) -> str:
    """In lower case and, if it is Latin, without its diacritics, which many writers leave out."""
    lower = character.lower()[0]
    return unicodedata.normalize("NFD", lower)[0] if lower < _LATIN_END else lower
