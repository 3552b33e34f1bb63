"""CoNLL-U, ready for a tagger: ID, FORM and MISC are filled, and the fields for which the corpus has a column."""

import unicodedata
from collections.abc import Iterable
from typing import BinaryIO

from rpavouk import tagged
from rpavouk.document import Document
from rpavouk.export.attributes import attributes_of, per_token

_FIELDS = ("lemma", "upos", "xpos", "feats", "head", "deprel", "deps")  # between FORM and MISC
_LOST_CHARACTER = "\N{WHITE SQUARE}"


def write(documents: Iterable[Document], file: BinaryIO) -> None:
    for document in documents:
        attributes = attributes_of(document.metadata)
        comments = [f"# newdoc id = {attributes.pop('id')}\n"]
        comments += [f"# meta::{name} = {value}\n" for name, value in attributes.items()]
        sentences, _ = tagged.conllu(document.tagged, f"{document.metadata.id}-s".encode(), 1, *_columns(document))
        file.write(valid("".join(comments).encode() + sentences))


def valid(lines: bytes) -> bytes:
    """UD's validator refuses U+FFFD, and wants NFC also where two tokens meet in the line of the text."""
    return unicodedata.normalize("NFC", lines.decode(errors="replace").replace("\ufffd", _LOST_CHARACTER)).encode()


def _columns(document: Document) -> tuple[list[bytes] | None, list[bytes] | None]:
    fields = per_token(document, _FIELDS, lambda _, value: f"\t{value or '_'}")
    others = [name for name in document.columns or () if name not in _FIELDS]
    misc = per_token(document, others, lambda name, value: value and f"|{name.title()}={value.replace('|', '¦')}")
    return fields and [each + b"\t" for each in fields], misc and [each[1:] for each in misc]
