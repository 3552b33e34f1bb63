"""The writing side of an output folder. All changes since the last checkpoint are kept or lost together."""

import contextlib
import fcntl
import html
import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rpavouk import addresses
from rpavouk.corpus import state
from rpavouk.corpus.files import Files
from rpavouk.corpus.repeats import Repeats
from rpavouk.document import Document, Fate, Part, Skipped
from rpavouk.errors import CorpusError
from rpavouk.pipeline.recipe import Recipe

WARC_FILE_BYTES = 2**30
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_INSERT_DOCUMENT = f"INSERT INTO documents VALUES (NULL{', ?' * 19})"


class FolderInUse(CorpusError):
    pass


class Outcome(NamedTuple):
    fate: Fate
    detail: str = ""
    wanted_tokens: int = 0


class Store:
    """`counts` holds running totals by kind: "fates", "paragraphs" (dropped), "documents", "tokens" and "totals"."""

    def __init__(self, folder: Path, db: sqlite3.Connection, recipe: Recipe) -> None:
        self.folder, self.db, self.recipe = folder, db, recipe
        self.files = Files(folder, db)
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for kind, name, n in db.execute("SELECT kind, name, n FROM counts"):
            self.counts[kind][name] = n
        self._repeats = Repeats(db)
        self._unknown_number: int | None = None
        self._warc_name: str | None = None

    def setting(self, name: str) -> Any:
        row = self.db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else None

    def set(self, name: str, value: object) -> None:
        self.db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def add(self, result: Document | Skipped, key: int) -> Outcome:
        """Store a document unless it repeats what is there. The caller records the outcome for its address."""
        if isinstance(result, Skipped):
            return Outcome(*result)
        for checksum in dict.fromkeys([result.checksum, result.text_checksum]):
            if not self.db.execute("INSERT OR IGNORE INTO checksums VALUES (?, ?)", (checksum, key)).rowcount:
                query = "SELECT url FROM checksums JOIN addresses ON key = address WHERE checksum = ?"
                first = self.db.execute(query, (checksum,)).fetchone()
                return Outcome(Fate.DUPLICATE, first[0] if first else "")
        host, parts, dropped = addresses.hostname(result.url), result.parts, self.counts["paragraphs"]
        if result.dropped:
            dropped.update(result.dropped)
        if self.recipe.main_content:
            parts = [part for p in parts if (part := self._repeats.without_template(p, host, dropped)).tokens]
        if not parts:
            return Outcome(Fate.CLEANED_AWAY)
        if self.recipe.dedup:
            parts = [part for p in parts if (part := self._repeats.without_repeats(p, dropped)).tokens]
        if not parts:
            return Outcome(Fate.NEAR_DUPLICATE)
        names = ", ".join([self._write(result, part, key, host) for part in parts])
        wanted, totals = self.recipe.languages, self.counts["totals"]
        tokens = sum([part.tokens for part in parts if result.known and (not wanted or part.language in wanted)])
        totals["pages"] += 1
        totals["wanted tokens"] += tokens
        return Outcome(Fate.STORED if result.known else Fate.UNKNOWN_LANGUAGE, names, tokens)

    def _write(self, document: Document, part: Part, key: int, host: str) -> str:
        language = f' lang="{_attribute(part.language)}"' if self.recipe.lang_tags and document.known else ""
        head = f'<doc src="{_attribute(document.url)}"{language}>\n'.encode()
        if document.known:
            name = f"{part.language}.txt"
            offset = self.files.append(name, head, part.tagged)
            self.counts["documents"][part.language] += 1
            self.counts["tokens"][part.language] += part.tokens
        else:
            name, offset = f"neznamy-{self._next_unknown_number():03}-{part.language}.txt", 0
            self.files.create(name, head, part.tagged)
        place = (key, document.url, host, part.language, document.known, name, offset, len(head) + len(part.tagged))
        size = (part.sentences, part.tokens, document.checksum, document.text_checksum)
        origin = (document.title, document.fetched, document.declared_encoding, document.encoding, document.confidence)
        self.db.execute(_INSERT_DOCUMENT, (*place, *size, *origin, document.licence, " ".join(document.labels)))
        return name

    def _next_unknown_number(self) -> int:
        if self._unknown_number is None:
            found = (re.match(r"neznamy-(\d+)-", path.name) for path in self.folder.glob("neznamy-*"))
            self._unknown_number = max((int(match[1]) for match in found if match), default=0)
        self._unknown_number = max(self._unknown_number, self.counts["totals"]["last neznamy"]) + 1
        self.counts["totals"]["last neznamy"] = self._unknown_number
        return self._unknown_number

    def record(self, key: int, url: str, outcome: Outcome) -> None:
        """Note the fate of an address that was never in this folder's queue. Being stored outranks later fates."""
        self.db.execute(
            "INSERT INTO addresses (key, url, fate, detail) VALUES (?, ?, ?, ?) ON CONFLICT (key) DO UPDATE "
            "SET fate = excluded.fate, detail = excluded.detail WHERE fate NOT IN ('stored', 'unknown-language')",
            (key, url, outcome.fate.value, outcome.detail),
        )
        self.counts["fates"][outcome.fate.value] += 1

    def archive(self, record: bytes, header: bytes) -> None:
        """Append a compressed WARC record; a new file begins with `header`. Full files may be moved away."""
        totals = self.counts["totals"]
        while self._warc_name is None or self.files.length(self._warc_name) >= WARC_FILE_BYTES:
            totals["last warc"] += self._warc_name is not None
            self._warc_name = f"warc/crawl-{totals['last warc']:05}.warc.gz"
            (self.folder / "warc").mkdir(exist_ok=True)
            if not self.files.is_intact(self._warc_name):
                totals["last warc"] += 1
                self._warc_name = None
        self.files.append(self._warc_name, b"" if self.files.length(self._warc_name) else header, record)

    def checkpoint(self) -> None:
        # Text first, state second. After a crash between the two, resuming removes the text.
        # The other order would record text that was lost.
        self.files.flush()
        rows = [(kind, name, n) for kind, counter in self.counts.items() for name, n in counter.items()]
        self.db.executemany("INSERT OR REPLACE INTO counts VALUES (?, ?, ?)", rows)
        self.db.execute("COMMIT")
        self.db.execute("BEGIN")


def _attribute(value: str) -> str:
    if not value.isprintable():
        value = _CONTROLS.sub(lambda match: f"%{ord(match[0]) & 0xFF:02X}", value)
    return html.escape(value, quote=False).replace('"', "&quot;")


@contextlib.contextmanager
def open_store(folder: Path, recipe: Recipe, languages: Iterable[str], *, exclusive: bool = False) -> Iterator[Store]:
    """Lock the folder and undo a crash's traces. Whatever has had no checkpoint by the end is discarded."""
    try:
        (folder / state.HIDDEN).mkdir(parents=True, exist_ok=True)
        lock = (folder / state.HIDDEN / "lock").open("ab")
    except OSError as error:
        raise CorpusError(f"cannot write to {folder}: {error.strerror}. Choose another folder with -o.") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise FolderInUse(f"{folder} is in use by another run. Wait for it, or choose another folder.") from None
        with _explained(folder), contextlib.closing(state.open_for_writing(folder, exclusive=exclusive)) as db:
            store = Store(folder, db, recipe)
            store.files.undo_unfinished()
            store.files.check(languages)
            db.execute("BEGIN")
            try:
                yield store
            finally:
                # Leave whole files even after a failure. If this fails too, the next run does it.
                with contextlib.suppress(OSError, sqlite3.Error, CorpusError):
                    db.rollback()
                    store.files.undo_unfinished()


@contextlib.contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.strerror:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        raise CorpusError(
            f"cannot go on writing to {folder}: {cause}. The corpus is whole up to the last checkpoint; "
            "mend the cause and run the same command again."
        ) from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:  # its subclasses mean a bug of ours
            raise
        raise CorpusError(f"{state.state_path(folder)} is damaged ({error}). Restore it from a backup.") from error
