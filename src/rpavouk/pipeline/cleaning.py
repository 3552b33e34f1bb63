"""Which paragraphs of a document stay, as far as the document alone can tell."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from rpavouk.language import Recogniser
from rpavouk.markup import KEPT
from rpavouk.pipeline import junk, personal
from rpavouk.pipeline.reading import Reading
from rpavouk.pipeline.recipe import Recipe
from rpavouk.segment import normalise

SCRAP_CHARACTERS = 40


class Kept(NamedTuple):
    texts: list[str]
    languages: list[str | None]
    content: list[float] | None
    dropped: dict[str, int]


def clean(reading: Reading, recipe: Recipe, recogniser: Recogniser) -> Kept:
    page, judgement = reading.page, reading.judgement
    if not (recipe.main_content or recipe.drop_junk or recipe.split_languages or recipe.mask_personal):
        return Kept(reading.paragraphs, judgement.paragraphs, None, {})
    texts: list[str] = []
    languages: list[str | None] = []
    content: list[float] = []
    dropped: Counter[str] = Counter()
    for index, (text, language) in enumerate(zip(reading.paragraphs, judgement.paragraphs, strict=True)):
        if not text:
            continue
        rating = 1.0 if page.content is None else page.content[index]
        reason: str | None = "boilerplate" if rating < KEPT else None
        if not reason and recipe.drop_junk:
            if (repaired := junk.repair(raw := page.paragraphs[index])) != raw:
                text = normalise(repaired)
                language = recogniser.identify([text]).language or judgement.language
            share = partial(recogniser.common_word_share, text, language) if language else lambda: None
            reason = junk.junk_reason(text, in_code=index in page.code, common_word_share=share)
        if not reason and recipe.split_languages and judgement.language and not language:
            reason = "unknown-language"
        if reason:
            dropped[reason] += 1
        else:
            texts.append(personal.mask(text) if recipe.mask_personal else text)
            languages.append(language)
            content.append(rating)
    if recipe.split_languages:
        languages = _without_scraps(texts, languages, judgement.language)
    return Kept(texts, languages, content if recipe.main_content else None, dict(dropped))


def _without_scraps(texts: list[str], languages: list[str | None], host: str | None) -> list[str | None]:
    """A language of which a page has only a few words is more often a misjudged heading than a quotation."""
    sizes: Counter[str | None] = Counter()
    for text, language in zip(texts, languages, strict=True):
        sizes[language] += len(text)
    return [language if language == "en" or sizes[language] >= SCRAP_CHARACTERS else host for language in languages]
