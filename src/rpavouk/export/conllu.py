"""CoNLL-U, ready for a tagger: only ID, FORM and MISC are filled."""

from collections.abc import Iterable
from typing import BinaryIO

from rpavouk.document import StoredDocument
from rpavouk.export import _render
from rpavouk.export.fields import described


def sentences(tagged: bytes, id_prefix: str, first_number: int) -> tuple[bytes, int]:
    """The CoNLL-U of some paragraphs, and the next free number. A `sent_id` is the prefix, then the number."""
    return _render.conllu(tagged, id_prefix.encode(), first_number)


def write(documents: Iterable[StoredDocument], file: BinaryIO) -> None:
    for document in documents:
        fields = described(document)
        comments = [f"# newdoc id = {fields.pop('id')}\n"]
        comments += [f"# meta::{name} = {value}\n" for name, value in fields.items()]
        file.write("".join(comments).encode())
        file.write(sentences(document.tagged, f"{document.id}-s", 1)[0])
