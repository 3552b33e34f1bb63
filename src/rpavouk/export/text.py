"""Running text, a sentence a line, with an empty line between documents."""

from collections.abc import Iterable
from typing import BinaryIO

from rpavouk.document import StoredDocument
from rpavouk.export import _render


def write(documents: Iterable[StoredDocument], file: BinaryIO) -> None:
    for number, document in enumerate(documents):
        file.writelines([b"\n" if number else b"", _render.lines(document.tagged, True)])
