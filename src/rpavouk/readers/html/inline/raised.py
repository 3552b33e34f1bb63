"""How raised and lowered text is written on the line, so that `10<sup>9</sup>` is not 109.

Each rule is given the marked text and what stands on its two sides, and returns what to write in its place.
"""

import re
import unicodedata

from rpavouk.readers.html.inline.words import CURRENCIES, ISOTOPES, POWERED

_PLAIN = "0123456789+-=()abcdefghijklmnoprstuvwxyz"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉"
_RAISE = str.maketrans(_PLAIN + "−–‐‑", _RAISED + "⁻⁻⁻⁻")
_LOWER = str.maketrans(_PLAIN[:10], _LOWERED)
_LEVEL = str.maketrans(_RAISED + _LOWERED, _PLAIN + _PLAIN[:10])
_OFF_THE_LINE = re.compile(f"([{_RAISED}]+)|[{_LOWERED}]+")

_NUMBER = re.compile(r"[0-9]{1,3}")
_NOTES = re.compile(r"[0-9]{1,3}(?: ?[-–,;] ?[0-9]{1,3}){0,9}\)?,?|[a-z]\)")  # `1`, `1)`, `2, 5–7`
_SIGNED = re.compile(r"[-+−–‐‑][0-9]{1,3}|[0-9][-+−–]")  # a power, or an ion's charge
_VARIABLE = re.compile(r"[-−–]?[0-9]{0,2}[knxy](?:[-+−–][0-9a-z]{1,2})?")
_POWER_BASE = re.compile(r"[0-9]{1,2}|10+|1024")  # a longer number, such as a year, is seldom raised to a power
_LAST_RUN = re.compile(r"(?:[0-9]+|[^\W\d_]+)\Z")
_LAST_AMOUNT = re.compile(r"(?:([^\W\d_]+|\S) ?)??[0-9](?:[0-9 .,']*[0-9])?[.,]?\Z")
_FIRST_RUN = re.compile(r" ?([^\W\d_]+|\S)")
_DENOMINATOR = re.compile(r"[/⁄][0-9]")
_SCALE = re.compile(r" ?[CFС]\b")
_FULL_WORD = re.compile(r"(?![ivxlc]+\Z).+[^\W\d_]{3}")  # neither an abbreviation's stem nor a Roman numeral


def note(before: str, mark: str, after: str) -> str:
    """A footnote's mark is a word of its own."""
    if _NOTES.fullmatch(mark) or (mark.isascii() and mark.isalnum() and mark.islower() and len(mark) <= 4):
        mark = mark.translate(_RAISE)
    return _apart(before, mark, after)


def raised(before: str, mark: str, after: str) -> str:
    """Raised text that is no link. An ordinal's or abbreviation's ending stays as it is: `1st`, `XIXe`, `Mme`."""
    base = found[0] if (found := _LAST_RUN.search(before)) else ""
    if _NUMBER.fullmatch(mark):
        return _number(before, base, mark, after)
    if _SIGNED.fullmatch(mark) or (_VARIABLE.fullmatch(mark) and _takes_variable(before, base)):
        return mark.translate(_RAISE)
    if mark == "TM":
        return "™"
    if mark == "o" and not base.isalpha() and _SCALE.match(after):
        return "°"
    if _NOTES.fullmatch(mark) or (mark[0].isalpha() and _is_full_word(base)):
        return note(before, mark, after)
    return _apart(before, mark, after) if mark[0].isdigit() else mark


def lowered(before: str, mark: str, after: str) -> str:
    """`H2O` and `CO2` are the usual spellings, so only digits that would join a number are lowered."""
    return mark.translate(_LOWER) if before[-1:].isdigit() and mark[0].isdigit() else mark


def in_ascii(text: str) -> str:
    """The characters that these rules write, for text whose encoding may lack them: `10^9`, `101_2`."""
    text = _OFF_THE_LINE.sub(lambda run: ("^" if run[1] else "_") + run[0].translate(_LEVEL), text)
    return text.replace("™", "TM").replace("°", "o")


def _number(before: str, base: str, mark: str, after: str) -> str:
    power = mark.translate(_RAISE)
    if _DENOMINATOR.match(after) and not base.isalpha():
        return _apart(before, mark, "")
    if len(mark) == 2 and _is_price(before, after):
        return power if base else mark  # `19.<sup>99</sup>` has its decimal point
    if not base:
        is_isotope = (symbol := _FIRST_RUN.match(after)) and (mark + symbol[0]).lower() in ISOTOPES
        return power if is_isotope and before else _apart(before, power, after)
    is_power = len(base) == 1 or base.lower() in POWERED or _POWER_BASE.fullmatch(base)
    return power if is_power and (mark != "1" or base == "10") else _apart(before, power, after)


def _is_price(before: str, after: str) -> bool:
    if not (amount := _LAST_AMOUNT.search(before)):
        return False
    following = _FIRST_RUN.match(after)
    words = filter(None, [amount[1], following and following[1]])
    return any(word.lower() in CURRENCIES or unicodedata.category(word[0]) == "Sc" for word in words)


def _takes_variable(before: str, base: str) -> bool:
    return base.isdigit() or len(base) == 1 or before.endswith(")")


def _is_full_word(base: str) -> bool:
    return _FULL_WORD.fullmatch(base) is not None and base[-4:].islower()


def _apart(before: str, text: str, after: str) -> str:
    """With a space on each side where it would run into a word."""
    opening = " " * (before[-1:].isalnum() and text[0].isalnum())
    return opening + text + " " * (after[:1].isalnum() and (text[-1].isalnum() or text[-1] == "⁾"))
