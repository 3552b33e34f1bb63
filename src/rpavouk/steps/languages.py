"""Each language of a page to its own file."""

from collections import Counter
from itertools import groupby

from rpavouk.segment import normalise
from rpavouk.steps.step import Draft

# A language of which a page has fewer characters is more often a misjudged heading than a quotation.
SCRAP_CHARACTERS = 40
NEVER_A_SCRAP = ("en",)  # a few words of it stand on pages in any language
MAX_LINES = 6  # a paragraph with more is verse, an address or wrapped text
SHORTEST_LINE = 12  # characters; the language of a shorter one cannot be told
LINK_SIZE_TOLERANCE = 4  # bytes, for a bullet or a colon beside the link


def split_languages(draft: Draft) -> Draft:
    if draft.main_language is None:
        return draft
    draft = _split_at_line_breaks(draft)
    draft = draft.drop([None if language else "unknown-language" for language in draft.languages])
    sizes: Counter[str | None] = Counter()
    for text, language in zip(draft.paragraphs, draft.languages, strict=True):
        sizes[language] += len(text)
    scraps = {language for language, size in sizes.items() if size < SCRAP_CHARACTERS and language not in NEVER_A_SCRAP}
    languages = [draft.main_language if language in scraps else language for language in draft.languages]
    return draft._replace(languages=languages, is_split=True)


def largest_language(draft: Draft) -> str | None:
    """Of the paragraphs that are left."""
    sizes: dict[str | None, int] = {}
    for text, own in zip(draft.paragraphs, draft.languages, strict=True):
        language = own or draft.main_language
        sizes[language] = sizes.get(language, 0) + len(text.encode())
    return max(sizes, key=sizes.__getitem__, default=draft.main_language)


def _split_at_line_breaks(draft: Draft) -> Draft:
    """Part a paragraph whose lines differ in language, as a link's title and the comment below it may."""
    if draft.page.lines.keys().isdisjoint(draft.positions):
        return draft
    rows: list[tuple[str, str | None, int]] = []
    for text, language, at in zip(draft.paragraphs, draft.languages, draft.positions, strict=True):
        parts = _parts(draft, at, text, language) if at in draft.page.lines else [(text, language)]
        rows += [(*part, at) for part in parts]
    texts, languages, positions = map(list, zip(*rows, strict=True))
    return draft._replace(paragraphs=texts, languages=languages, positions=positions)


def _parts(draft: Draft, at: int, text: str, language: str | None) -> list[tuple[str, str | None]]:
    lines = list(filter(None, map(normalise, draft.page.lines[at].split("\n", MAX_LINES))))
    if not 1 < len(lines) <= MAX_LINES or " ".join(lines) != text:  # or an earlier step has changed it
        return [(text, language)]
    link = draft.page.survey().links.get(at)
    opens_with_title = link and abs(link.share * len(text.encode()) - len(lines[0].encode())) <= LINK_SIZE_TOLERANCE
    found: list[str | None] = []
    for line in lines:
        own = draft.recogniser.identify([line], declared=language).language if len(line) >= SHORTEST_LINE else None
        found.append(own or (found[-1] if found else language))
    if opens_with_title:  # its language may be beyond telling, but it is no part of the comment's first sentence
        return [(lines[0], found[0]), *_joined(lines[1:], found[1:], draft, language)]
    return _joined(lines, found, draft, language)


def _joined(
    lines: list[str], found: list[str | None], draft: Draft, language: str | None
) -> list[tuple[str, str | None]]:
    """One line is too little to tell close languages apart, so only the page's, the paragraph's and English count."""
    likely = [own if own in (draft.main_language, *NEVER_A_SCRAP) else language for own in found]
    runs = groupby(zip(lines, likely, strict=True), key=lambda pair: pair[1])
    return [(" ".join(line for line, _ in run), own) for own, run in runs]
