"""A page's text alone, without the later stages."""

import re
from typing import NamedTuple

from rpavouk import markup
from rpavouk.document import MAX_DOCUMENT_BYTES
from rpavouk.errors import InputError
from rpavouk.language import Recogniser
from rpavouk.pipeline.reading import parse
from rpavouk.segment import normalise

# A fragment with one tag is HTML here, while `a < b` and `<me@example.org>` stand in plain text.
_TAG = re.compile(rb"</?[a-z][a-z0-9-]*+[\s/>]|<!", re.I)


class Extraction(NamedTuple):
    language: str | None
    encoding: str
    title: str | None
    paragraphs: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.paragraphs)


def extract(data: bytes, name: str, recogniser: Recogniser, *, main_content: bool) -> Extraction:
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_DOCUMENT_BYTES >> 20} MiB for one page.")
    if markup.is_binary(data):
        raise InputError(f"{name} is neither HTML nor plain text. If it is compressed, unpack it first.")
    media_type = "text/html" if _TAG.search(data) else None
    encoding, _, _, page = parse(data, recogniser, media_type=media_type, rate_content=main_content)
    ratings = page.content or [1.0] * len(page.paragraphs)
    wanted = (paragraph for paragraph, rating in zip(page.paragraphs, ratings, strict=True) if rating >= markup.KEPT)
    kept = list(filter(None, map(normalise, wanted)))
    return Extraction(recogniser.identify(kept, declared=page.language).language, encoding, page.title, kept)
