"""The SQLite database in the hidden folder: its tables, its version, and opening it."""

import os
import sqlite3
from pathlib import Path

from rpavouk.errors import CorpusError

HIDDEN = ".rpavouk"
FORMAT_VERSION = 1

SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;  -- values are JSON
CREATE TABLE runs (id INTEGER PRIMARY KEY, started REAL NOT NULL, ended REAL, description TEXT NOT NULL);  -- JSON
CREATE TABLE counts (kind TEXT, name TEXT, n INTEGER NOT NULL, PRIMARY KEY (kind, name)) WITHOUT ROWID;

-- The files that we append to. Bytes before `start` were there already; bytes past `length` are not committed.
CREATE TABLE files (name TEXT PRIMARY KEY, start INTEGER NOT NULL, length INTEGER NOT NULL) WITHOUT ROWID;

-- One row per <doc>. With known = 0, `language` is the closest one and `file` is a neznamy file.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY, address INTEGER NOT NULL, url TEXT NOT NULL, host TEXT NOT NULL,
    language TEXT NOT NULL, known INTEGER NOT NULL,
    file TEXT NOT NULL, offset INTEGER NOT NULL, length INTEGER NOT NULL,
    sentences INTEGER NOT NULL, tokens INTEGER NOT NULL, checksum INTEGER NOT NULL, text_checksum INTEGER NOT NULL,
    title TEXT, fetched REAL NOT NULL,
    declared_encoding TEXT, encoding TEXT NOT NULL, confidence REAL NOT NULL, licence TEXT, labels TEXT NOT NULL
);
CREATE INDEX by_language ON documents (language);
CREATE TABLE checksums (checksum INTEGER PRIMARY KEY, address INTEGER NOT NULL);
CREATE TABLE paragraphs (hash INTEGER PRIMARY KEY);
CREATE TABLE templates (hash INTEGER PRIMARY KEY, pages INTEGER NOT NULL);
CREATE TABLE signatures (id INTEGER PRIMARY KEY, minhash BLOB NOT NULL, samples BLOB NOT NULL);
CREATE TABLE bands (hash INTEGER PRIMARY KEY, signature INTEGER NOT NULL);

-- Every address ever met. `fate` is NULL while it is queued. `key`, `host` and `parent` are hashes.
CREATE TABLE addresses (
    id INTEGER PRIMARY KEY, key INTEGER NOT NULL UNIQUE, url TEXT NOT NULL, host INTEGER NOT NULL DEFAULT 0,
    fate TEXT, detail TEXT, parent INTEGER,
    earlier_fate TEXT,                    -- of a page that became a start page, and is fetched again for its links
    depth INTEGER NOT NULL DEFAULT 0,     -- links from a start page
    outside INTEGER NOT NULL DEFAULT 0,   -- pages in a row before it that were outside the wanted languages
    thin INTEGER NOT NULL DEFAULT 0,      -- pages in a row before it too thin to judge; or a sitemap's nesting
    stale INTEGER NOT NULL DEFAULT 0,     -- if found only on pages without new text: the first one's pattern
    is_index INTEGER NOT NULL DEFAULT 0,  -- a sitemap or feed
    redirects INTEGER NOT NULL DEFAULT 0, attempts INTEGER NOT NULL DEFAULT 0, rank INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX queue ON addresses (host, rank, depth) WHERE fate IS NULL;
CREATE TABLE hosts (
    id INTEGER PRIMARY KEY, origin TEXT NOT NULL, waiting INTEGER NOT NULL DEFAULT 1, priority REAL NOT NULL DEFAULT 0,
    not_before REAL NOT NULL DEFAULT 0, trust INTEGER NOT NULL DEFAULT 0, is_start INTEGER NOT NULL DEFAULT 0,
    judged INTEGER NOT NULL DEFAULT 0, stored INTEGER NOT NULL DEFAULT 0, useful INTEGER NOT NULL DEFAULT 0,
    outages INTEGER NOT NULL DEFAULT 0, problem TEXT
);
CREATE INDEX waiting_hosts ON hosts (priority DESC, not_before) WHERE waiting;
CREATE TABLE rules (host INTEGER PRIMARY KEY, fetched REAL NOT NULL, robots BLOB NOT NULL, tdmrep BLOB NOT NULL);
-- Pages by section for steering, and runs of stale pages by pattern and by folder for telling traps.
CREATE TABLE yields (hash INTEGER PRIMARY KEY, pages INTEGER NOT NULL, useful INTEGER NOT NULL);
CREATE TABLE starts (url TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE inputs (name TEXT PRIMARY KEY, progress INTEGER NOT NULL) WITHOUT ROWID;  -- how far each has been read
CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, shard INTEGER NOT NULL, links TEXT NOT NULL);
"""


def state_path(folder: Path) -> Path:
    return folder / HIDDEN / "state.sqlite"


def open_for_writing(folder: Path, *, exclusive: bool = False) -> sqlite3.Connection:
    """`exclusive` keeps readers out, which lets the write-ahead log work on a network file system."""
    db = sqlite3.connect(state_path(folder), isolation_level=None, check_same_thread=False, timeout=30)
    try:
        if exclusive:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = _version(db, folder)
        # FULL, as a commit lost in a power cut would leave text that nothing accounts for.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -65536;")
        if not version:
            db.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;")
    except BaseException:
        db.close()
        raise
    return db


def open_for_reading(folder: Path, *, exclusive: bool = False) -> sqlite3.Connection | None:
    """A snapshot of the last checkpoint, also while a crawl is running. None if the folder has no state."""
    path = state_path(folder).resolve()
    if not path.is_file():
        return None
    frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    mode = "immutable=1" if frozen else "mode=rw" if exclusive else "mode=ro"
    try:
        db = sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True, isolation_level=None, check_same_thread=False)
        if exclusive:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("BEGIN")
        if _version(db, folder):
            return db
    except sqlite3.Error as error:
        raise CorpusError(f"{path}: cannot read the corpus state ({error}).") from None
    db.close()
    return None


def _version(db: sqlite3.Connection, folder: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise CorpusError(f"{folder} was written by a newer rpavouk (format {version}). Upgrade rpavouk to use it.")
    return version
