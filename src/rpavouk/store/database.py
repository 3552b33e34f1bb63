"""Opening the SQLite database in the hidden folder."""

import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from threading import get_ident
from typing import Any

from rpavouk.errors import CorpusError
from rpavouk.store import migrations
from rpavouk.store.migrations import FORMAT_VERSION
from rpavouk.store.schema import SCHEMA

HIDDEN = ".rpavouk"

_ENTER_FIRST = "the store was used outside `async with run.store`"


class Database(sqlite3.Connection):
    """A connection that can be confined to the thread `owner`, so that a query at the wrong time fails at once."""

    owner: int | None = None
    is_confined = False
    upgraded_from: int | None = None  # a format version

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if self.is_confined and self.owner != get_ident():
            raise RuntimeError(_ENTER_FIRST)
        return super().execute(sql, parameters)

    def executemany(self, sql: str, parameters: Iterable[Any], /) -> sqlite3.Cursor:
        if self.is_confined and self.owner != get_ident():
            raise RuntimeError(_ENTER_FIRST)
        return super().executemany(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row; None if there is no row."""
        row = self.execute(sql, parameters).fetchone()
        return row[0] if row else None


def state_path(folder: Path) -> Path:
    return folder / HIDDEN / "state.sqlite"


def _connect(uri: str) -> Database:
    return sqlite3.connect(uri, timeout=30, isolation_level=None, check_same_thread=False, factory=Database, uri=True)


def open_for_writing(folder: Path, *, exclusive: bool = False) -> Database:
    """`exclusive` keeps readers out, which lets the write-ahead log work on a network file system."""
    db = _connect(state_path(folder).resolve().as_uri())
    try:
        if exclusive:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = _version(db, folder)
        # FULL, as a commit lost in a power cut would leave text that nothing accounts for.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -65536;")
        if not version:
            db.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;")
        elif version < FORMAT_VERSION:
            migrations.migrate(db, version)
            db.upgraded_from = version
    except BaseException:
        db.close()
        raise
    return db


def open_for_reading(folder: Path, *, exclusive: bool = False) -> Database | None:
    """A snapshot of the last checkpoint, also while a crawl is running. None if the folder has no state."""
    path = state_path(folder).resolve()
    if not path.is_file():
        return None
    frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    mode = "immutable=1" if frozen else "mode=rw" if exclusive else "mode=ro"
    try:
        db = _connect(f"{path.as_uri()}?{mode}")
        if exclusive:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("BEGIN")
        if version := _version(db, folder):
            migrations.show_as_current(db, version)
            return db
    except sqlite3.Error as error:
        raise CorpusError(f"{path}: cannot read the corpus state ({error}).") from None
    db.close()
    return None


def _version(db: Database, folder: Path) -> int:
    version: int = db.value("PRAGMA user_version")
    if version > FORMAT_VERSION:
        raise CorpusError(f"{folder} was written by a newer rpavouk (format {version}). Upgrade rpavouk to use it.")
    return version
