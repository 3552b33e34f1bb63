"""The Creative Commons licence that a page gives as its own."""

import re

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata._pieces import links_with
from rpavouk.readers.html.metadata._survey import Survey
from rpavouk.readers.html.metadata.statements import Statements, text_of
from rpavouk.readers.html.metadata.words import WORDS

MAX_LINKS = 50
MAX_NOTICE = 600  # characters; a longer paragraph is running text
MAX_BARE_WORDS = 2  # beside the licence's name, in a notice that does not say what it licenses
RESERVED_WITHIN = 15  # paragraphs from the end; one before them needs a ©
LAST_LINES = 6  # paragraphs that count as the footer, whatever their markup

_LICENCE = re.compile(r"creativecommons\.org/(?:licenses/(by(?:-n[cd]|-sa){0,2})|publicdomain/(zero|mark))/?(\d\.\d)?")
_DECLARES = re.compile(r' rel="[^"]{0,40}licen[sc]e', re.IGNORECASE)
_WORD = re.compile(r"\w+")
_META_NAMES = WORDS["meta"]["licence"].split()
_OWN, _CONTENTS, _RESERVED = (WORDS["licences"][key] for key in ("own", "contents", "reserved"))
_CREDITS = tuple(WORDS["licences"]["credits"].split())
_GRANTS = tuple(WORDS["licences"]["grants"].split())


def licence_of(survey: Survey, said: Statements, links: list[str]) -> str | None:
    stated = [said.meta[name] for name in said.meta.keys() & _META_NAMES]
    stated += [text_of(node.get("license")) for node in (said.article, said.page) if node]
    declared = {_name(value) for value in stated if "creativecommons" in value} - {None}
    linked: set[str | None] = set()
    if not declared and "creativecommons" in "".join(links):
        for tag, at, setting in links_with(survey, b"creativecommons.org/", MAX_LINKS):
            is_declared = bool(_DECLARES.search(tag))
            if (name := _name(tag)) and _is_notice(survey, at, setting, is_declared=is_declared):
                (declared if is_declared else linked).add(name)
    names = declared or linked
    return names.pop() if len(names) == 1 and not _is_reserved(survey) else None


def _name(address: str) -> str | None:
    if not (match := _LICENCE.search(address)):
        return None
    kind = f"CC {match[1].upper()}" if match[1] else {"zero": "CC0", "mark": "Public Domain Mark"}[match[2]]
    return f"{kind} {match[3] or ''}".strip()


def _is_notice(survey: Survey, at: int, setting: int, *, is_declared: bool) -> bool:
    """Whether a link to a licence speaks of this page. `at` is -1 for a badge that has no text beside it."""
    text = survey.paragraphs[at].lower() if at >= 0 else ""
    if setting & (marks.CAPTION | marks.COMMENT) or len(text) > MAX_NOTICE:
        return False
    words = _WORD.findall(text)
    is_last = at < 0 or at >= len(survey.paragraphs) - LAST_LINES
    in_margin = bool(setting & (marks.FOOTER | marks.ASIDE)) or (is_last and not _is_in_text(survey, at, setting))
    is_own = any(phrase in text for phrase in (_OWN + _CONTENTS if in_margin else _OWN))
    if any(word.startswith(_CREDITS) for word in words):
        return is_own and in_margin
    if is_declared or setting & (marks.FOOTER | marks.LICENCE):
        return True
    others = [word for word in words if not word.startswith(_GRANTS) and not word.isdigit()]
    return (is_own and len(others) < len(words)) or (in_margin and ("©" in text or len(others) <= MAX_BARE_WORDS))


def _is_in_text(survey: Survey, at: int, setting: int) -> bool:
    return bool(setting & marks.ARTICLE) or (at > 0 and survey.common_start(at, at - 1) > 0 and survey.is_text(at - 1))


def _is_reserved(survey: Survey) -> bool:
    """Whether the page reserves all rights, and not just those to a picture."""
    texts = survey.paragraphs
    first = max(len(texts) - RESERVED_WITHIN, 0)
    places = [at for at, text in enumerate(texts) if len(text) <= MAX_NOTICE and (at >= first or "©" in text)]
    lines = "\n".join([texts[at] for at in places]).lower()
    return any(
        phrase in texts[at].lower() and not _is_credit(survey, at)
        for phrase in _RESERVED
        if phrase in lines
        for at in places
    )


def _is_credit(survey: Survey, at: int) -> bool:
    in_caption = survey.setting(at) & (marks.CAPTION | marks.COMMENT)
    return bool(in_caption) or survey.paragraphs[at].lower().startswith(_CREDITS)
