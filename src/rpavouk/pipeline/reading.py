"""From bytes to paragraphs in a judged language: the first half of the pipeline."""

from collections.abc import Sequence
from typing import NamedTuple

from rpavouk import markup
from rpavouk.document import Level, Paragraph
from rpavouk.language import Recogniser, Recognition
from rpavouk.segment import normalise


class Parsed(NamedTuple):
    encoding: str
    is_html: bool
    declared: Sequence[str]
    page: markup.Page


class Reading(NamedTuple):
    encoding: str
    is_html: bool
    declared: Sequence[str]
    page: markup.Page
    paragraphs: list[str]  # page.paragraphs, normalised; some may have become empty
    judgement: Recognition


def parse(
    data: bytes,
    recogniser: Recogniser,
    *,
    media_type: str | None = None,
    charset: str | None = None,
    domain: str | None = None,
    ignore_declared: bool = False,
    rate_content: bool = False,
) -> Parsed:
    """Decode and parse one document. `charset` is the header's label, `domain` the top-level domain."""
    is_html = markup.is_html(data, media_type) or markup.is_xml(data)
    declared = [] if ignore_declared else markup.declared_encodings(data if is_html else b"", charset)
    encoding = recogniser.choose_encoding(data, declared, domain=domain)
    text = data.decode(encoding, "replace")
    page = markup.parse_html(text, rate_content=rate_content) if is_html else markup.parse_plain(text)
    return Parsed(encoding, is_html, declared, page)


def judge(parsed: Parsed, recogniser: Recogniser, domain: str | None = None) -> Reading:
    paragraphs = list(map(normalise, parsed.page.paragraphs))
    return Reading(*parsed, paragraphs, recogniser.identify(paragraphs, declared=parsed.page.language, domain=domain))


def label(
    texts: Sequence[str], languages: Sequence[str | None], host: str, recogniser: Recogniser, level: Level | None
) -> list[Paragraph]:
    """Give each paragraph its language and, for sentence or word tags, the runs of languages inside it."""
    own = [language or host for language in languages]
    runs = recogniser.runs(texts, own) if level in ("sentence", "word") else [()] * len(own)
    return list(zip(texts, own, runs, strict=True))
