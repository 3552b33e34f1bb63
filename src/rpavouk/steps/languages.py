"""Each language of a page to its own file."""

from collections import Counter

from rpavouk.steps.step import Draft

# A language of which a page has fewer characters is more often a misjudged heading than a quotation.
SCRAP_CHARACTERS = 40
NEVER_A_SCRAP = ("en",)  # a few words of it stand on pages in any language


def split_languages(draft: Draft) -> Draft:
    if draft.main_language is None:
        return draft
    draft = draft.drop([None if language else "unknown-language" for language in draft.languages])
    sizes: Counter[str | None] = Counter()
    for text, language in zip(draft.paragraphs, draft.languages, strict=True):
        sizes[language] += len(text)
    scraps = {language for language, size in sizes.items() if size < SCRAP_CHARACTERS and language not in NEVER_A_SCRAP}
    languages = [draft.main_language if language in scraps else language for language in draft.languages]
    return draft._replace(languages=languages, is_split=True)
