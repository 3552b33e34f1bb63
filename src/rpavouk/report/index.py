"""The search index: a cache in a file of its own, which can be deleted at any time.

A language's text is cut into blocks. A block holds its text, in passages, and the positions of each distinct piece.
Blocks are written whole and in order, so memory is bounded, an interrupted update loses one block at most, and new
documents cost only their own indexing.
"""

import contextlib
import fcntl
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, islice
from operator import itemgetter
from pathlib import Path

from rpavouk.corpus.state import HIDDEN
from rpavouk.corpus.stored import StoredCorpus
from rpavouk.document import StoredDocument
from rpavouk.errors import CorpusError
from rpavouk.export import _render
from rpavouk.report import pieces
from rpavouk.report._postings import Postings

FORMAT_VERSION = 1  # in the file's name, so that two versions of rpavouk never rebuild each other's index
BLOCK_PIECES = 1_000_000
NOTICEABLE_BYTES = 5 * 2**20  # indexing less takes under a second, and needs no message
ROW_BYTES = 800  # a longer row overflows its page, and SQLite then reads all of it to compare its key
PASSAGE_LENGTH = 4000  # a passage ends with the first paragraph that brings it to this many characters

_SCHEMA = """
-- `reached` is NULL until an update has finished.
CREATE TABLE IF NOT EXISTS sources (language TEXT PRIMARY KEY, origin TEXT NOT NULL, reached TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS blocks (
    id INTEGER PRIMARY KEY, language TEXT NOT NULL, size INTEGER NOT NULL, last_id TEXT NOT NULL, last_url TEXT NOT NULL
);
-- `start` is the position of the passage's first piece in its block. `text` is compressed.
CREATE TABLE IF NOT EXISTS passages (block INTEGER, start INTEGER, document TEXT, url TEXT, text BLOB);
CREATE INDEX IF NOT EXISTS by_position ON passages (block, start);
-- `positions` are ascending 32-bit numbers. `form` is empty where it equals `folded`.
CREATE TABLE IF NOT EXISTS postings (
    block INTEGER, folded TEXT, form TEXT, part INTEGER, positions BLOB, PRIMARY KEY (block, folded, form, part)
) WITHOUT ROWID;
"""


def index_path(folder: Path) -> Path:
    return folder / HIDDEN / f"search-{FORMAT_VERSION}.sqlite"


@contextlib.contextmanager
def open_index(folder: Path, languages: Sequence[str], say: Callable[[str], None]) -> Iterator[sqlite3.Connection]:
    """A snapshot of the index, brought up to the corpus's last checkpoint in the given languages."""
    path = index_path(folder)
    try:
        with contextlib.suppress(OSError):
            path.parent.mkdir(exist_ok=True)
        writable = os.access(path.parent, os.W_OK) and (not path.exists() or os.access(path, os.W_OK))
        with contextlib.closing((_updated if writable else _read_only)(folder, languages, say)) as db:
            yield db
    except (sqlite3.DatabaseError, zlib.error) as error:
        raise CorpusError(
            f"cannot use the search index {path}: {error}. If the disk is not full, delete the file and search again."
        ) from error


def _updated(folder: Path, languages: Sequence[str], say: Callable[[str], None]) -> sqlite3.Connection:
    path = index_path(folder)
    with path.with_name("search.lock").open("ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("Waiting for another search to update the index.")
            fcntl.flock(lock, fcntl.LOCK_EX)
        return _filled(path, folder, languages, say)


def _read_only(folder: Path, languages: Sequence[str], say: Callable[[str], None]) -> sqlite3.Connection:
    if (path := index_path(folder)).is_file():
        db = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
        with StoredCorpus(folder) as corpus:
            if all(_indexed(db, language) == _source(corpus, language) for language in languages):
                return db
        db.close()
    say(f"Cannot write to {folder}, so the index serves this search only.")
    return _filled("", folder, languages, say)


def _filled(path: Path | str, folder: Path, languages: Sequence[str], say: Callable[[str], None]) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=30)
    try:
        # With a write-ahead log, a search left open in a pager does not hold up the next one's update.
        db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
        # Opened under the lock: a snapshot older than the index would pass for a corpus that has shrunk.
        with StoredCorpus(folder) as corpus:
            for language in languages:
                if _indexed(db, language) != _source(corpus, language):
                    _update(db, corpus, language, say)
        db.execute("BEGIN")
    except BaseException:
        db.close()
        raise
    return db


def _indexed(db: sqlite3.Connection, language: str) -> tuple[str, str | None]:
    return db.execute("SELECT origin, reached FROM sources WHERE language = ?", (language,)).fetchone() or ("", None)


def _source(corpus: StoredCorpus, language: str) -> tuple[str, str]:
    """What tells this text from another one, and what tells how far it has grown."""
    name, state = f"{language}.txt", corpus.db
    if state and (start := state.execute("SELECT start FROM files WHERE name = ?", (name,)).fetchone()):
        query = "SELECT id, checksum, fetched FROM documents WHERE language = ? AND known ORDER BY id {} LIMIT 1"
        first, last = (state.execute(query.format(order), (language,)).fetchone() for order in ("ASC", "DESC"))
        return f"recorded {start} {first}", str(last)
    status = (corpus.folder / name).stat()
    return f"bare {status.st_size} {status.st_mtime_ns}", ""


def _update(db: sqlite3.Connection, corpus: StoredCorpus, language: str, say: Callable[[str], None]) -> None:
    origin, reached = _source(corpus, language)
    blocks = db.execute("SELECT * FROM blocks WHERE language = ? ORDER BY id", (language,)).fetchall()
    keep = len(blocks) if _indexed(db, language)[0] == origin and _still_there(corpus, blocks) else 0
    # Searching during a crawl would pile up tiny blocks, so a small last one is made anew.
    if keep and blocks[-1][2] < BLOCK_PIECES // 20:
        keep -= 1
    if not keep and (corpus.folder / f"{language}.txt").stat().st_size > NOTICEABLE_BYTES:
        say(f"Indexing {language}.txt. Later searches will be quick.")
    for number, *_ in blocks[keep:]:
        for table, column in (("postings", "block"), ("passages", "block"), ("blocks", "id")):
            db.execute(f"DELETE FROM {table} WHERE {column} = ?", (number,))
    db.execute("INSERT OR REPLACE INTO sources VALUES (?, ?, NULL)", (language, origin))
    documents = _after(corpus, language, blocks[keep - 1][3] if keep else None)
    while _write_block(db, language, documents):
        db.commit()
    db.execute("UPDATE sources SET reached = ? WHERE language = ?", (reached, language))
    db.commit()


def _record_number(document_id: str) -> int | None:
    return int(document_id[1:]) if document_id[1:].isdecimal() else None


def _still_there(corpus: StoredCorpus, blocks: Sequence[tuple[int, str, int, str, str]]) -> bool:
    """Not so if the corpus was put back to an earlier state."""
    if not blocks or not corpus.db or (number := _record_number(blocks[-1][3])) is None:
        return True
    return bool(corpus.db.execute("SELECT url FROM documents WHERE id = ?", (number,)).fetchone() == (blocks[-1][4],))


def _after(corpus: StoredCorpus, language: str, last_id: str | None) -> Iterator[StoredDocument]:
    if last_id is None:
        return corpus.documents(language)
    if (number := _record_number(last_id)) is not None:
        return corpus.recorded(language, number)
    return islice(dropwhile(lambda document: document.id != last_id, corpus.documents(language)), 1, None)


def _write_block(db: sqlite3.Connection, language: str, documents: Iterator[StoredDocument]) -> bool:
    block = db.execute("SELECT coalesce(max(id), 0) + 1 FROM blocks").fetchone()[0]
    postings, document = Postings(), None
    for document in documents:
        for text in _passages(document):
            row = (block, postings.size, document.id, document.url, zlib.compress(text.encode(), 1))
            db.execute("INSERT INTO passages VALUES (?, ?, ?, ?, ?)", row)
            postings.add(pieces.TEXT.cut(text))
        if postings.size >= BLOCK_PIECES:
            break
    if document is None:
        return False
    entries = [(pieces.fold(form), form, positions) for form, positions in postings.inverted()]
    rows = (
        (block, folded, "" if form == folded else form, at, positions[at : at + ROW_BYTES])
        for folded, form, positions in sorted(entries, key=itemgetter(0))
        for at in range(0, len(positions), ROW_BYTES)
    )
    db.executemany("INSERT INTO postings VALUES (?, ?, ?, ?, ?)", rows)
    db.execute("INSERT INTO blocks VALUES (?, ?, ?, ?, ?)", (block, language, postings.size, document.id, document.url))
    return True


def _passages(document: StoredDocument) -> Iterator[str]:
    text, start = _render.lines(document.tagged, False).decode(errors="replace"), 0
    while start < len(text):
        end = text.find(pieces.LINE_END, start + PASSAGE_LENGTH) + 1 or len(text)
        yield text[start:end]
        start = end
