"""Paragraphs that are not language: mojibake, program code, keyword lists and bare addresses."""

import re
from collections.abc import Callable
from functools import partial

from rpavouk.segment import normalise
from rpavouk.steps.step import Draft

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
_BACK_ARROW = ("↩", "↩\ufe0e", "↩\ufe0f")
_HASHTAG = re.compile(r"#\w")

LONGEST_REPAIRED = 100_000  # characters

MANY_BROKEN_CHARACTERS, WORDS_PER_BROKEN_CHARACTER = 3, 10  # either makes a paragraph mojibake

# Code has at least so many signs, and one in so many words and in so many characters.
MIN_CODE_SIGNS, WORDS_PER_CODE_SIGN, CHARACTERS_PER_CODE_SIGN = 3, 4, 30
# A paragraph in <pre> or <code> is prose if it has fewer signs, enough letters, and something of a sentence.
WORDS_PER_SIGN_IN_PROSE, LETTER_SHARE_OF_PROSE = 15, 0.7
BYTES_PER_CHARACTER_IF_ACCENTED = 1.03  # commands and their output seldom leave ASCII
MIN_PROSE_WORDS, COMMON_SHARE_OF_PROSE = 12, 0.25

MIN_LIST_ITEMS = 8
WORDS_PER_ITEM, WORDS_PER_ITEM_BEFORE_A_STOP = 3, 1.25  # a sentence may enumerate too, but has some words besides
LONG_WITHOUT_SENTENCES = 25  # words
COMMON_SHARE_OF_LIST, COMMON_SHARE_WITHOUT_SENTENCES = 0.12, 0.04  # below these, the words are keywords

_CommonWordShare = Callable[[], float | None]


def drop_junk(draft: Draft) -> Draft:
    texts, languages, reasons = list(draft.paragraphs), list(draft.languages), []
    for index, position in enumerate(draft.positions):
        if (repaired := repair(raw := draft.page.paragraphs[position])) != raw:
            texts[index] = normalise(repaired)
            languages[index] = draft.recogniser.identify([texts[index]]).language or draft.main_language
        if texts[index].endswith(_BACK_ARROW):  # after a footnote
            texts[index] = texts[index].rstrip("↩\ufe0e\ufe0f ")
        text, language = texts[index], languages[index]
        share = partial(draft.recogniser.common_word_share, text, language) if language else lambda: None
        reasons.append(junk_reason(text, in_code=position in draft.page.code, common_word_share=share))
    return draft._replace(paragraphs=texts, languages=languages).drop(reasons)


def repair(text: str) -> str:
    """Undo a wrong decoding. Give it text that is not normalised: control characters may be parts of letters."""
    if text.isascii() or not _MAY_BE_MISREAD.search(text) or not _MISREAD.search(text):
        return text
    from ftfy import fix_encoding  # 40 ms, and seldom needed

    # Folding white space has turned the no-break space, a frequent trail byte, into a plain one; ftfy knows of that.
    return fix_encoding(text) if len(text) < LONGEST_REPAIRED else text


def junk_reason(text: str, *, in_code: bool, common_word_share: _CommonWordShare) -> str | None:
    words = text.count(" ") + 1
    if not text.isascii() and _is_mojibake(text, words):
        return "mojibake"
    if words == 1 and text.startswith(("http://", "https://", "www.")):
        return "address"
    signs = len(_CODE_SIGN.findall(text)) if in_code or _MAY_BE_CODE.search(text) else 0
    if signs >= MIN_CODE_SIGNS and signs * WORDS_PER_CODE_SIGN > words and signs * CHARACTERS_PER_CODE_SIGN > len(text):
        return "code"
    if in_code:  # mail archives and poems stand in <pre> too
        return None if _is_prose(text, words, signs, common_word_share) else "code"
    return "keywords" if words >= MIN_LIST_ITEMS and _is_keywords(text, words, common_word_share) else None


def _is_mojibake(text: str, words: int) -> bool:
    broken = text.count("\ufffd") + (len(_SURELY_MISREAD.findall(text)) if _MAY_BE_MISREAD.search(text) else 0)
    return broken >= MANY_BROKEN_CHARACTERS or broken * WORDS_PER_BROKEN_CHARACTER > words


def _is_prose(text: str, words: int, signs: int, common_word_share: _CommonWordShare) -> bool:
    if signs * WORDS_PER_SIGN_IN_PROSE > words or text.startswith(("$ ", "# ")):
        return False
    if sum(map(str.isalpha, text)) < LETTER_SHARE_OF_PROSE * len(text):
        return False
    is_sentence = words > 2 and text[0].isupper() and _SENTENCE_END.match(text, len(text) - 1)
    if is_sentence or len(text.encode()) > BYTES_PER_CHARACTER_IF_ACCENTED * len(text):
        return True
    return words >= MIN_PROSE_WORDS and (common_word_share() or 0) >= COMMON_SHARE_OF_PROSE


def _is_keywords(text: str, words: int, common_word_share: _CommonWordShare) -> bool:
    if _SENTENCE_END.search(text, 0, len(text) - 1):
        return False
    if "#" in text and 2 * len(_HASHTAG.findall(text)) > words:
        return True
    items = len(_SEPARATOR.findall(text)) + 1
    has_stop = _SENTENCE_END.match(text, len(text) - 1)
    is_list = items >= MIN_LIST_ITEMS and words < items * (WORDS_PER_ITEM_BEFORE_A_STOP if has_stop else WORDS_PER_ITEM)
    if not is_list and (words < LONG_WITHOUT_SENTENCES or items > 1 or has_stop):
        return False
    share = common_word_share()
    return share is not None and share < (COMMON_SHARE_OF_LIST if is_list else COMMON_SHARE_WITHOUT_SENTENCES)
