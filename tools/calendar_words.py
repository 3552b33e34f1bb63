"""Write the names of months and weekdays from CLDR: `pip install babel; python tools/calendar_words.py`."""

import re
import unicodedata
from pathlib import Path

from babel import Locale

TARGET = Path(__file__).parents[1] / "src/rpavouk/readers/html/metadata/data/calendar.txt"
HEADER = """\
# Written by tools/calendar_words.py from Unicode CLDR: see CREDITS.md. Add other forms to words.toml.
# A line has a language, its twelve months, its weekdays and their abbreviations, with | between them.
"""
LOCALES = """
    af ar ar_SY az be bg bn bs ca cs cy da de de_AT el en en_GB eo es et eu fa fi fo fr fy ga gl gu he hi hr hsb hu hy
    id is it ka kk kn ky lb lt lv mk ml mn mr ms mt nb ne nl nn pa pl pt ro ru sk sl sq sr sr_Latn sv sw ta te tg th tl
    tr tt uk ur uz
"""
WIDTHS = ("wide", "abbreviated")
_WORD = re.compile(r"[^\s\d]{2,}")


def forms(names: dict, number: int, widths: tuple[str, ...]) -> set[str]:
    """The single words, as `dates.py` looks them up. Catalan has "de gener" and "d’abril"."""
    written = (names[context][width][number] for context in ("format", "stand-alone") for width in widths)
    words = (re.sub(r"^(?:de |d’)|\.", "", unicodedata.normalize("NFC", name.lower())) for name in written)
    return set(filter(_WORD.fullmatch, words))


def main() -> None:
    lines = []
    for locale in map(Locale.parse, LOCALES.split()):
        months = [forms(locale.months, month, WIDTHS) for month in range(1, 13)]
        months = [{name for name in names if len(name) > 2} for names in months]
        weekdays = [{name for day in range(7) for name in forms(locale.days, day, (width,))} for width in WIDTHS]
        lines.append("|".join([locale.language, *(" ".join(sorted(words)) for words in [*months, *weekdays])]))
    TARGET.write_text(HEADER + "\n".join(dict.fromkeys(lines)) + "\n", "utf-8")


if __name__ == "__main__":
    main()
