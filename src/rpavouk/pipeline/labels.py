"""The languages that the tokeniser is told of, and that `--lang-tags` writes."""

from collections.abc import Sequence

from rpavouk.document import Level, Paragraph
from rpavouk.language import Recogniser


def with_languages(
    texts: Sequence[str],
    languages: Sequence[str | None],
    main_language: str,
    recogniser: Recogniser,
    level: Level | None,
) -> list[Paragraph]:
    """Give each paragraph its language and, for sentence or word tags, the runs of languages inside it."""
    own = [language or main_language for language in languages]
    runs = recogniser.runs(texts, own) if level in ("sentence", "word") else [()] * len(own)
    return list(zip(texts, own, runs, strict=True))
