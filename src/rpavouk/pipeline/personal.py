"""Placeholders for e-mail addresses and telephone numbers."""

import re

EMAIL, PHONE = "__EMAIL__", "__PHONE__"

_AT = r"(?:@| ?[\[(](?:at|zavináč)[\])] ?)"
_EMAIL = re.compile(
    rf"(?<![\w.+%-])[\w.+%-]{{1,64}}+{_AT}(?:[\w-]{{1,63}}+(?:\.| ?[\[(](?:dot|tečka)[\])] ?)){{1,6}}[a-z]{{2,24}}",
    re.I | re.A,
)
_DIGITS = re.compile(
    r"(?<![\w.,/=+-])(?:\+ ?|\(\+?)?\d(?:(?:\) ?-?| ?\(| ?[-–/] ?|[ .])?\d){6,16}+(?![\w%]|[.,]\d)", re.A
)
_CUE = re.compile(r"(?:\b(?:t[eé]l|phone|fax|mob|gsm|call|volej|volaj|handy|тел|моб|факс)\w*|[☎📞])[^\d]{0,14}$", re.I)
_NOT_PHONE = re.compile(
    r"\d{4}[-./]\d\d?[-./]\d\d?\b.*|\d\d?[-./] ?\d\d?[-./] ?\d{4}\b.*|\d{1,3}(?:\.\d{1,3}){3}|[\d .]* 000|97[89]-.*"
    r"|(?:(?:1[5-9]|20)\d\d[-–/ ]*)+"
)
_PHONE_SHAPE = re.compile(
    r"\+.*|0.{8,}|\(?\d{3}\)?[ .-]?\d{3}[.-]\d{4}|[1-8][ -]?\(?\d{3}\)?[ -]\d{3}-\d\d-?\d\d|[2-9]\d\d \d{3} \d{3}"
)
_UNIT = re.compile(r" ?(?:[€$£]|(?:Kč|korun|eur|usd|czk|руб|km|m2|obyvatel)\w*)", re.I)


def mask(text: str) -> str:
    return _DIGITS.sub(_mask_number, _EMAIL.sub(EMAIL, text))


def _mask_number(match: re.Match[str]) -> str:
    """Dates, sums and years have as many digits, so a number needs a telephone's shape or a word such as "tel."."""
    number, text = match[0], match.string
    if _CUE.search(text, max(match.start() - 30, 0), match.start()):
        return PHONE
    is_phone = (
        _PHONE_SHAPE.fullmatch(number) and not _NOT_PHONE.fullmatch(number) and not _UNIT.match(text, match.end())
    )
    return PHONE if is_phone else number
