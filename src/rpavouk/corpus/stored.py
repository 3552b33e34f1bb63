"""The reading side of an output folder."""

import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from types import TracebackType
from typing import Any, BinaryIO, Self

from rpavouk.corpus import state, tagged
from rpavouk.corpus.files import intended_new_files
from rpavouk.document import StoredDocument
from rpavouk.errors import CorpusError

_COLUMNS = "id, url, language, offset, length, title, fetched, declared_encoding, encoding, confidence, licence, labels"


class StoredCorpus:
    """The known languages' documents as of the last checkpoint. Bare `xx.txt` files, without state, count too.

    `db` is None if the folder has no state.
    """

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise CorpusError(f"{folder} is not a folder. Name the folder that holds the corpus's xx.txt files.")
        self.folder = folder
        # Listed before the snapshot: a file that a running crawl creates meanwhile must not pass for a bare one.
        bare = {path.stem for path in folder.glob("*.txt") if is_corpus_file(path)}
        uncommitted = {name.removesuffix(".txt") for name in intended_new_files(folder)}
        self.db: sqlite3.Connection | None = state.open_for_reading(folder)
        rows = self.db.execute("SELECT name, start FROM files WHERE name LIKE '%.txt'") if self.db else ()
        self._starts = {name.removesuffix(".txt"): start for name, start in rows}
        self.languages = sorted((bare - uncommitted) | self._starts.keys())
        if not self.languages and not self.db:
            raise CorpusError(f"{folder} holds no corpus: none of its .txt files begins with <doc.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self.db:
            self.db.close()

    def documents(self, language: str) -> Iterator[StoredDocument]:
        yield from self.unrecorded(language)
        yield from self.recorded(language)

    def unrecorded(self, language: str) -> Iterator[StoredDocument]:
        """The documents that were in the file before rpavouk first wrote to it: all, if it never did."""
        path, start = self.folder / f"{language}.txt", self._starts.get(language)
        if start == 0 or language not in self.languages:
            return
        documents = tagged.read_documents(path)
        if start is None:
            yield from documents
            return
        with path.open("rb") as file:
            count = 0
            while file.tell() < start and (line := file.readline()):
                count += line.startswith(b"<doc")
        yield from (document for _, document in zip(range(count), documents, strict=False))

    def recorded(self, language: str, after: int = 0) -> Iterator[StoredDocument]:
        """The documents with a record whose number is above `after`. Their `id` is that number, after a `d`."""
        if not self.db or language not in self._starts:
            return
        query = f"SELECT {_COLUMNS} FROM documents INDEXED BY by_language WHERE language = ? AND id > ? AND known"
        with (self.folder / f"{language}.txt").open("rb") as file:
            for row in self.db.execute(query, (language, after)):
                yield _document(file, *row)


def read_tagged(file: BinaryIO, offset: int, length: int) -> bytes:
    """A recorded document without its <doc> line."""
    file.seek(offset)
    data = file.read(length)
    if len(data) < length or not data.startswith(b"<doc ") or not data.endswith(b"\n"):
        raise CorpusError(
            f"{file.name} was changed after rpavouk wrote it. To use it as it is, copy it to a folder of its own."
        )
    return data[data.index(b"\n") + 1 :]


def _document(
    file: BinaryIO, number: int, url: str, language: str, offset: int, length: int, *record: Any
) -> StoredDocument:
    title, fetched, declared, encoding, confidence, licence, labels = record
    when = datetime.fromtimestamp(fetched, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    text = read_tagged(file, offset, length)
    return StoredDocument(
        f"d{number}", url, language, text, title, when, declared, encoding, confidence, licence, tuple(labels.split())
    )


def is_corpus_file(path: Path) -> bool:
    if path.name.startswith("neznamy-") or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(256).decode("utf-8-sig", "replace").lstrip().startswith("<doc")
