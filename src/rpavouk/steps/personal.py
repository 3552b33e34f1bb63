"""Placeholders for e-mail addresses and telephone numbers."""

import dataclasses
import functools
import re

from rpavouk import addresses
from rpavouk.steps.step import Draft

EMAIL, PHONE = "__EMAIL__", "__PHONE__"
# A number without a country code is tried in the page's own country, and in these.
USUAL_COUNTRIES = ("CZ", "SK", "PL", "US", "RU", "BY", "ES", "CN")
MIN_PREFIXED_LENGTH = 9  # characters of a number that begins with + or 0

# Latin, Greek and Cyrillic. Scripts without spaces are left out, or the text beside an address would go with it.
_LETTER = "a-zA-Z\xc0-\u052f\u1e00-\u1eff"
_AT = r"(?:@| ?[\[({](?i:at|zavináč|@)[\])}] ?)"
_DOT = r"(?:\.| ?[\[({](?i:dot|tečka)[\])}] ?)"
_MAY_HOLD_EMAIL = re.compile(r"@|[\[({](?i:at|zavináč)[\])}]")
_EMAIL = re.compile(
    rf"(?<![{_LETTER}0-9_%+-])[{_LETTER}0-9_%+-]{{1,64}}+(?:(?:{_DOT}|')[{_LETTER}0-9_%+-]{{1,64}}+){{0,8}}+{_AT}"
    rf"(?:[{_LETTER}0-9-]{{1,63}}+{_DOT}){{1,6}}[{_LETTER}]{{2,24}}"
)
_DIGITS = re.compile(
    r"(?=[\d+(])(?<![a-zA-Z\d_/=+-])(?<!\d[.,:])(?:\+ ?|\(\+?)?\d(?:(?:\) ?-?| ?\(| ?[-–/] ?|[ .])?\d){6,40}"
    r"(?![a-zA-Z\d_%]|[.,:]\d)"
)
_CUE = re.compile(
    r"(?:\b(?:t[eé]l|t[eé]l[eé](?:f[oó]n(?!ica)|ph[oó]n)\w*|phone|fax\w?|mob|mobil[eu]?|gsm|call|(?:za)?vol[ea]j\w*"
    r"|handy|whatsapp|тел|телефон\w*|моб|факс|τηλ)\b|[☎📞]|电话|電話|전화|هاتف)[^\d]{0,14}$",
    re.I,
)
_OTHER_CUE = re.compile(r"\b(?:is[bs]n(?:-1[03])?|ean|iban|doi|ičo?|dič|účtu|účet|account|konto)\b[^\d]{0,6}$", re.I)
_YEAR, _DAY, _TIME = r"(?:1[5-9]|20)\d\d", r"[0-3]?\d", r"[0-2]?\d\.[0-5]\d"
_DATE = rf"(?:{_YEAR}[-./][01]?\d[-./]{_DAY}|{_DAY}[-./] ?{_DAY}[-./] ?{_YEAR}|[01]?\d/{_YEAR})"
_NOT_PHONE = re.compile(
    rf"{_DATE}(?:[ –-].*)?|(?:{_YEAR}[-–/ ]*)+|(?:{_TIME} ?[-–] ?{_TIME} ?)+|\d\d\.\d\d\.\d\d ?[-–].*"
    r"|[1-9]\d{0,2}(?:\.\d{1,3}){3}|\+?0?[1-9]?\d{0,2}\.\d+|0+"  # IP addresses, decimals
    r"|97[89]-.{13}|(?=.{13}$)\d-\d+-\d+-\d"  # ISBNs
)
_ROUND_SUM = re.compile(r"\+?[1-9]\d{0,2}(?:[ .]\d{3}){0,2}[ .]000")
_PLAIN_NUMBER = re.compile(r"[1-9]\d*|(?:[1-9]\d?|1\d\d)(?: \d{3})+|[1-9]\d{0,2}(?:\.\d{3})+")
_PAGE_NUMBERS = re.compile(r"\b\d \d \d\b")
_NUMBERS_IN_A_ROW = re.compile(r"\d{3} \d{3} \d{3}(?=(?: \d{3} \d{3} \d{3})+$)")
_CURRENCY = r"[€$£¥₽]|\b(?:Kč|korun|eur[oa]?s?\b|usd|czk|gbp|chf|pln|zł|dol+ar|руб)"
_UNIT_AFTER = re.compile(rf" ?(?:,-|%|{_CURRENCY}|(?:km|kg|m2|m²|tun|obyvatel|lidí|people|bytes)\b)", re.I)
_UNIT_BEFORE = re.compile(rf"(?:{_CURRENCY}) ?$", re.I)


def mask_personal(draft: Draft) -> Draft:
    country = addresses.hostname(draft.metadata.url).rpartition(".")[2].upper()
    title, headline, author = (
        value and mask(value, country)
        for value in (draft.metadata.title, draft.metadata.headline, draft.metadata.author)
    )
    return draft._replace(
        metadata=dataclasses.replace(draft.metadata, title=title, headline=headline, author=author),
        paragraphs=[mask(text, country) for text in draft.paragraphs],
    )


def mask(text: str, country: str = "") -> str:
    if _MAY_HOLD_EMAIL.search(text):
        text = _EMAIL.sub(EMAIL, text)
    return _DIGITS.sub(lambda match: _mask_number(match, country), text)


def _mask_number(match: re.Match[str], country: str) -> str:
    """Dates, sums and years have as many digits, so the number's shape and the words around it count too."""
    number, before = match[0], match.string[max(match.start() - 30, 0) : match.start()]
    # A bracket that opens before the number and closes after it is the sentence's.
    bracket = "(" if number[0] == "(" and ")" not in number else ""
    number = number.removeprefix(bracket)
    if _NOT_PHONE.fullmatch(number) or _UNIT_AFTER.match(match.string, match.end()):
        return match[0]
    if _UNIT_BEFORE.search(before) or _OTHER_CUE.search(before):
        return match[0]
    return bracket + PHONE if _CUE.search(before) or _can_be_dialled(number, country) else match[0]


@functools.lru_cache(maxsize=2**12)
def _can_be_dialled(number: str, country: str) -> bool:
    if _ROUND_SUM.fullmatch(number) or _PLAIN_NUMBER.fullmatch(number):
        return False
    # Such a number may be of any country or a mistyped one, and masking too much is the lesser harm.
    if number.removeprefix("(").startswith(("+", "0")):
        return len(number) >= MIN_PREFIXED_LENGTH
    if " / " in number or _PAGE_NUMBERS.search(number):  # a list, as in an index or under search results
        return False
    from phonenumbers import Leniency, PhoneNumberMatcher  # 60 ms, and seldom needed

    # People space a number as they like. With dots or dashes in unusual places it is a DOI, an invoice or a postcode.
    leniency = Leniency.VALID if number.replace(" ", "").isdigit() else Leniency.STRICT_GROUPING
    number = first[0] if (first := _NUMBERS_IN_A_ROW.match(number)) else number
    matchers = (PhoneNumberMatcher(number, each, leniency) for each in (country, *USUAL_COUNTRIES))
    return any(match.raw_string == number for matcher in matchers for match in matcher)
