"""What is known about a document, for the formats that hold it in a line of text."""

import re
import unicodedata

from rpavouk.document import StoredDocument

NAMES = ("id", "url", "lang", "title", "fetched", "confidence", "licence", "labels")
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """In NFC, and free of what would end a line or is forbidden in XML."""
    return unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub(" ", text).split()))


def described(document: StoredDocument) -> dict[str, str]:
    """The fields that have a value, in the order of NAMES."""
    confidence = None if document.confidence is None else f"{document.confidence:.3f}"
    origin = (document.id, document.url, document.language, document.title, document.fetched)
    values = (*origin, confidence, document.licence, " ".join(document.labels))
    return {name: line for name, value in zip(NAMES, values, strict=True) if value and (line := one_line(value))}
