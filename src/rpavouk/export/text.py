"""Running text, a sentence a line, with an empty line between documents."""

from collections.abc import Iterable
from typing import BinaryIO

from rpavouk import tagged
from rpavouk.document import Document


def write(documents: Iterable[Document], file: BinaryIO) -> None:
    for number, document in enumerate(documents):
        file.writelines([b"\n" if number else b"", tagged.lines(document.tagged, True)])
