"""A letter that is shown as a picture, and given in its `alt`."""

import re

from rpavouk.readers.html.inline.words import INITIALS, ONE_LETTER_WORDS

MIN_TEXT = 30  # characters after a picture that does not touch them; an icon has a shorter label

_LETTER = re.compile(r"""["'„“”‘‚«»¿¡—–]? ?(?:C[hH]|[^\W\d_]['’]?)""")
_OPENING = re.compile(r"['’]?[^\W\d_]+")
_QUOTES = "\"'„“”‘’«»"


def initial(before: str, alt: str, after: str, *, is_spaced: bool) -> str:
    """What the picture adds to the text `after` it; mostly nothing. `is_spaced`: only white space is between them."""
    letter = _letter_in(alt)
    if not letter or not (opening := _OPENING.match(after)):
        return ""
    rest = opening[0].lstrip("'’")
    if not letter.isupper() and letter != "Ch":  # old pages draw the letters that their fonts lack
        return letter if not is_spaced and not letter.isascii() and letter.islower() and rest.islower() else ""
    if is_spaced and (any(map(str.isalnum, before)) or len(after) < MIN_TEXT):
        return ""
    # The first word may go on in capitals. It may also be whole, with the picture as a mere ornament.
    in_capitals = rest.isupper() and len(rest) > 1 and rest[0] != letter[-1] and len(after) >= MIN_TEXT and not before
    if not (rest.islower() or in_capitals):
        return ""
    return letter + " " * (is_spaced and letter[-1].lower() in ONE_LETTER_WORDS)


def _letter_in(alt: str) -> str:
    """`N` for `N` and `Initial “N”`, and with its quotation mark for `„N`."""
    if _LETTER.fullmatch(alt := alt.strip()):
        return alt
    *words, letter = alt.split() or [""]
    letter = letter.strip(_QUOTES)
    is_named = all(word.lower().rstrip(":") in INITIALS for word in words)
    return letter if is_named and len(letter) == 1 and letter.isupper() else ""
