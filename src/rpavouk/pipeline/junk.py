"""Paragraphs that are not language: mojibake, program code and keyword lists."""

import re
from collections.abc import Callable

# UTF-8 that was read as a Windows code page: a lead byte's letter, then a trail byte's symbol.
_TRAIL = "[\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]"
_ANY_SCRIPT = f"[Â-ï]{_TRAIL}{{1,2}}"  # two in a row are rare in real text, and four unheard of
_MISREAD = re.compile(
    r"[ÃÂÅÄĂĹÐÑ][\xa1-\xbfŒœŠšŸŽžƒˆ˜ˇ˘˛Ąľ–—‘’‚“”„†‡•…‰‹›€™]|â€|ï»¿|ďż˝|ï¿½|[РС][°±µ¶·ёєѕії‚ѓ„†‡€‰Њ‹ЊЌЋЏЂЃ]"
    f"|{_ANY_SCRIPT * 2}"
)
_SURELY_MISREAD = re.compile(f"â€|ďż˝|ï¿½|Ã[©¡¤¶¼¨³]|Ă[©ˇ˝]|Ĺ[™ˇľŻ]|Ä[›Ť]|Р[°±µ¶·]|С[‚ѓЂ]|{_ANY_SCRIPT * 4}")
# What all of those have. Starting with a set, it is ruled out several times faster.
_MAY_BE_MISREAD = re.compile(f"[Â-ïĂĹżРС](?:{_TRAIL}|[ˇ˘˛ĄľŻŤ˝ёєѕіїѓЊЌЋЏЂЃ])")
_CODE_SIGN = re.compile(
    # Each branch starts with a literal, which lets the search skip ahead.
    r"\{|\}|==|!=|<=|>=|=>|->|::|\(\)|\);|&&|\|\||_(?<=[^\W_]_)[^\W_]|\$[a-zA-Z_{(]|\((?<=\w\()\w++[,)]|</?\w++>"
    r"|=(?<=\w=)[\w\"']|=(?<= =) |\\\w",
    re.A,
)
_MAY_BE_CODE = re.compile(r"\{|=|_|\$|\\|\(\)|\);|</")
_SEPARATOR = re.compile(r"[,|;•·] ")
_SENTENCE_END = re.compile(r"[.!?:…。！？।؟۔։።፡។။།]")
_HASHTAG = re.compile(r"#\w")

MIN_LIST_ITEMS = 8
LONG_WITHOUT_SENTENCES = 25  # words


def repair(text: str) -> str:
    """Wants text that is not normalised yet: soft hyphens and control characters may be parts of its letters."""
    if text.isascii() or not _MAY_BE_MISREAD.search(text) or not _MISREAD.search(text):
        return text
    from ftfy import fix_encoding  # 40 ms, and seldom needed

    # Folding white space has turned the no-break space, a frequent trail byte, into a plain one; ftfy knows of that.
    return fix_encoding(text) if len(text) < 100_000 else text


def junk_reason(text: str, *, in_code: bool, common_word_share: Callable[[], float | None]) -> str | None:
    words = text.count(" ") + 1
    if not text.isascii():
        broken = text.count("\ufffd") + (len(_SURELY_MISREAD.findall(text)) if _MAY_BE_MISREAD.search(text) else 0)
        if broken and (broken >= 3 or broken * 10 > words):
            return "mojibake"
    signs = len(_CODE_SIGN.findall(text)) if in_code or _MAY_BE_CODE.search(text) else 0
    if signs >= 3 and signs * 4 > words and signs * 30 > len(text):
        return "code"
    if in_code:  # mail archives and poems stand in <pre> too
        if signs * 15 > words or text.startswith(("$ ", "# ")) or sum(map(str.isalpha, text)) < 0.7 * len(text):
            return "code"
        is_sentence = words > 2 and text[0].isupper() and _SENTENCE_END.match(text, len(text) - 1)
        is_accented = len(text.encode()) > 1.03 * len(text)  # commands and their output seldom leave ASCII
        return None if is_sentence or is_accented or (words >= 12 and (common_word_share() or 0) >= 0.25) else "code"
    if words < MIN_LIST_ITEMS or _SENTENCE_END.search(text, 0, len(text) - 1):
        return None
    if "#" in text and 2 * len(_HASHTAG.findall(text)) > words:
        return "keywords"
    items = len(_SEPARATOR.findall(text)) + 1
    is_closed = _SENTENCE_END.match(text, len(text) - 1)
    # A sentence may enumerate too, but it has some words besides.
    is_list = items >= MIN_LIST_ITEMS and words < (1.25 if is_closed else 3) * items
    if is_list or (words >= LONG_WITHOUT_SENTENCES and items == 1 and not is_closed):
        share = common_word_share()
        return "keywords" if share is not None and share < (0.12 if is_list else 0.04) else None
    return None
