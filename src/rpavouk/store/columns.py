"""The attributes that a corpus's tokens have beside their form and language. `xx.txt` does not hold them.

Vertical files with their registries, CoNLL-U, TEI and `api.Document.columns` carry each column of the table.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rpavouk.document import Document


class Column(NamedTuple):
    name: str  # in CoNLL-U, a field's own name such as "lemma" fills that field, and any other goes to MISC
    values: Callable[[Path, Document], Sequence[str]]  # given the corpus's folder: one for each token, "" for none
    tei: str | None = None  # the attribute of <w> and <pc> that takes it


COLUMNS: list[Column] = []


def with_columns(folder: Path, document: Document) -> Document:
    return document._replace(columns={column.name: column.values(folder, document) for column in COLUMNS})
