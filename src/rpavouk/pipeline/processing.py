"""One raw document in; a document, or the reason why there is none, out."""

import re
from collections import Counter
from typing import NamedTuple

from rpavouk import addresses, markup
from rpavouk.document import (
    MAX_DOCUMENT_BYTES,
    NO_AI_TRAINING,
    TDM_RESERVED,
    Document,
    Fate,
    Part,
    RawDocument,
    Skipped,
)
from rpavouk.language import Recogniser
from rpavouk.pipeline import opaque, personal
from rpavouk.pipeline._prints import hash_paragraphs
from rpavouk.pipeline.cleaning import Kept, clean
from rpavouk.pipeline.headers import Headers, may_be_text, needs_html, read_headers
from rpavouk.pipeline.parts import make_part
from rpavouk.pipeline.reading import Reading, judge, label, parse
from rpavouk.pipeline.recipe import Recipe
from rpavouk.segment import Segmenter, normalise
from rpavouk.tagged.writer import Tagger

MAX_TITLE_LENGTH = 500
_LETTER = re.compile(r"[^\W\d_]")


class Processed(NamedTuple):
    result: Document | Skipped
    reading: Reading | None = None  # for the crawler, which wants the links even of a page that is not stored
    nofollow: bool = False
    sketch: bytes = b""  # by which the crawler tells a page that brings no new text


class Pipeline:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self._recogniser = Recogniser.load(recipe.models)
        self._tagger = Tagger(Segmenter([*filter(None, [recipe.models]), *recipe.abbreviations]), remember=True)

    def process(self, raw: RawDocument) -> Processed:
        try:
            return self._process(raw)
        except MemoryError:
            raise  # the worker ends, and a fresh one tries again
        except Exception as error:  # a bug that one odd page finds must not stop a month's run
            return Processed(Skipped(Fate.PROCESSING_FAILED, f"{type(error).__name__}: {error}"[:200]))

    def _process(self, raw: RawDocument) -> Processed:
        headers = read_headers(raw.headers)
        if refusal := _refuse_bytes(raw.body, headers.media_type):
            return Processed(refusal)
        domain = addresses.hostname(raw.url).rpartition(".")[2]
        parsed = parse(
            raw.body,
            self._recogniser,
            media_type=headers.media_type,
            charset=headers.charset,
            domain=domain,
            rate_content=self.recipe.main_content,
        )
        reading = judge(parsed, self._recogniser, domain)
        robots = headers.robots | reading.page.robots
        labels = _labels(raw, headers, reading.page)
        text_hash, sketch = hash_paragraphs(reading.paragraphs)
        result: Document | Skipped
        if "noindex" in robots:
            result = Skipped(Fate.NOINDEX)
        elif TDM_RESERVED in labels and not self.recipe.keep_tdm_reserved:
            result = Skipped(Fate.TDM_RESERVED)
        elif not any(map(_LETTER.search, reading.paragraphs)):
            result = Skipped(Fate.NO_TEXT)
        else:
            result = self._document(raw, reading, labels, text_hash)
        return Processed(result, reading, "nofollow" in robots, sketch)

    def _document(self, raw: RawDocument, reading: Reading, labels: tuple[str, ...], text_hash: int) -> Document:
        judgement = reading.judgement
        kept = clean(reading, self.recipe, self._recogniser)
        if judgement.language:
            parts = self._known_parts(kept, judgement.language)
        else:
            parts, kept = self._unknown_parts(raw, reading, kept)
        title = normalise(reading.page.title or "")
        path = raw.url.partition("?")[0].partition(";")[0]
        return Document(
            url=raw.url,
            checksum=addresses.hash64(raw.body),
            text_checksum=addresses.hash64(path) ^ text_hash,
            known=judgement.language is not None,
            parts=parts,
            title=(personal.mask(title) if self.recipe.mask_personal else title)[:MAX_TITLE_LENGTH] or None,
            fetched=raw.fetched,
            declared_encoding=reading.declared[0] if reading.declared else None,
            encoding=reading.encoding,
            confidence=judgement.confidence,
            licence=reading.page.licence,
            labels=labels,
            dropped=kept.dropped,
        )

    def _known_parts(self, kept: Kept, host: str) -> list[Part]:
        recipe = self.recipe
        if kept.dropped:  # the page's language may have been that of its menus
            sizes: Counter[str] = Counter()
            for text, language in zip(kept.texts, kept.languages, strict=True):
                sizes[language or host] += len(text.encode())
            host = sizes.most_common(1)[0][0] if sizes else host
        paragraphs = label(kept.texts, kept.languages, host, self._recogniser, recipe.lang_tags)
        tagged = self._tagger.tagged(paragraphs, recipe.lang_tags)
        if not (recipe.split_languages or recipe.main_content or recipe.dedup):
            return [make_part(host, whole)] if (whole := b"".join(tagged)) else []
        groups: dict[str, list[int]] = {}
        for index, (_, own, _) in enumerate(paragraphs):
            if tagged[index]:
                groups.setdefault(own if recipe.split_languages else host, []).append(index)
        parts = []
        for language, indexes in groups.items():
            joined = b"".join([tagged[index] for index in indexes])
            content = None if kept.content is None else [kept.content[index] for index in indexes]
            parts.append(make_part(language, joined, content, with_prints=recipe.dedup or recipe.main_content))
        return parts

    def _unknown_parts(self, raw: RawDocument, reading: Reading, kept: Kept) -> tuple[list[Part], Kept]:
        """Bytes that pass through unchanged are parsed again, and only their boilerplate can be told."""
        closest, texts = reading.judgement.closest, kept.texts
        # A byte order mark is a declaration, and UTF-16 or ISO-2022 bytes could not stand in a file of lines.
        certain = reading.encoding.startswith(("utf-8-sig", "utf-16", "utf-32", "iso2022"))
        as_bytes = not (reading.declared or certain)
        if as_bytes:
            is_html = reading.is_html
            hidden = opaque.hide(raw.body, reading.encoding, is_html=is_html)
            rate = self.recipe.main_content
            page = markup.parse_html(hidden, rate_content=rate) if is_html else markup.parse_plain(hidden)
            ratings = page.content or [1.0] * len(page.paragraphs)
            texts = [normalise(t) for t, rating in zip(page.paragraphs, ratings, strict=True) if rating >= markup.KEPT]
            boilerplate = len(page.paragraphs) - len(texts)
            kept = kept._replace(dropped={"boilerplate": boilerplate} if boilerplate else {})
            if self.recipe.mask_personal:
                texts = [personal.mask(text) for text in texts]
        tagged = b"".join(self._tagger.tagged(label(texts, [None] * len(texts), closest, self._recogniser, None)))
        return [make_part(closest, opaque.reveal(tagged) if as_bytes else tagged)] if tagged else [], kept


def _refuse_bytes(body: bytes, media_type: str | None) -> Skipped | None:
    if len(body) > MAX_DOCUMENT_BYTES:
        return Skipped(Fate.TOO_LARGE, f"more than {MAX_DOCUMENT_BYTES >> 20} MiB")
    if (media_type and not may_be_text(media_type)) or (needs_html(media_type) and not markup.is_html(body, None)):
        return Skipped(Fate.NOT_TEXT, media_type or "")
    return Skipped(Fate.NOT_TEXT, "binary data") if markup.is_binary(body) else None


def _labels(raw: RawDocument, headers: Headers, page: markup.Page) -> tuple[str, ...]:
    # TDMRep: the page overrides the header, which overrides the site's file.
    stated = (page.tdm_reserved, headers.tdm_reserved, TDM_RESERVED in raw.labels)
    reserved = next(value for value in stated if value is not None)
    no_ai = headers.refuses_ai_training or NO_AI_TRAINING in raw.labels
    return (TDM_RESERVED,) * reserved + (NO_AI_TRAINING,) * no_ai
