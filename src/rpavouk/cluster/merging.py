"""Bringing a shard's documents and records into the output folder. Duplicates across shards fall out here."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from itertools import groupby
from pathlib import Path

from rpavouk.cluster.shards import leased
from rpavouk.corpus.store import Store, open_store
from rpavouk.corpus.stored import read_tagged
from rpavouk.document import Document, Fate
from rpavouk.errors import CorpusError
from rpavouk.pipeline.parts import make_part
from rpavouk.runner.run import Run

_BATCH = 20_000


def open_shard(run: Run, folder: Path) -> AbstractAsyncContextManager[Store]:
    @contextlib.asynccontextmanager
    async def opener() -> AsyncIterator[Store]:
        with open_store(folder, run.store.recipe, (), exclusive=True) as shard:
            yield shard

    return leased(opener)


async def merge_documents(run: Run, shard: Store) -> None:
    """Those that a limit leaves behind stay in the shard, for a run with a higher limit."""
    store, mark = run.store, f"merged {shard.folder.name}"
    await run.turn()
    if (store.setting(mark) or 0) > shard.db.execute("SELECT coalesce(max(id), 0) FROM documents").fetchone()[0]:
        raise CorpusError(f"{shard.folder} was deleted, so this corpus cannot be resumed. Use another folder.")
    _merge_counts(store, shard)
    _link_archives(store.folder, shard.folder)
    cursor = shard.db.cursor()
    cursor.row_factory = sqlite3.Row
    cursor.execute("SELECT * FROM documents WHERE id > ? ORDER BY id", (store.setting(mark) or 0,))
    for _, group in groupby(cursor, key=lambda row: row["checksum"]):
        rows = list(group)
        document = _document(shard, rows)
        await asyncio.sleep(0)
        await run.turn()
        if run.is_full():
            return
        store.record(rows[0]["address"], document.url, store.add(document, rows[0]["address"]))
        store.set(mark, rows[-1]["id"])
        run.pages += 1


def _document(shard: Store, rows: list[sqlite3.Row]) -> Document:
    parts = []
    for row in rows:
        with (shard.folder / row["file"]).open("rb") as file:
            tagged = read_tagged(file, row["offset"], row["length"])
        parts.append(make_part(row["language"], tagged, with_prints=bool(shard.recipe.dedup and row["known"])))
    same = {name: row[name] for name in Document._fields if name in row.keys()}  # noqa: SIM118 - a Row is no dict
    same["labels"] = tuple(row["labels"].split())
    return Document(**same, parts=parts, dropped={})


def _merge_counts(store: Store, shard: Store) -> None:
    """Add what the shard has dropped or queued since the last time. Stored pages are counted as they are merged."""
    mark = f"counted {shard.folder.name}"
    fates = {name: n for name, n in shard.counts["fates"].items() if name not in (Fate.STORED, Fate.UNKNOWN_LANGUAGE)}
    now = {
        "fates": fates,
        "paragraphs": shard.counts["paragraphs"],
        "totals": {"queued": shard.counts["totals"]["queued"]},
    }
    before = store.setting(mark) or {}
    for kind, counts in now.items():
        store.counts[kind].update(counts)
        store.counts[kind].subtract(before.get(kind, {}))
    store.set(mark, now)


def _link_archives(folder: Path, shard: Path) -> None:
    for path in shard.glob("warc/*.warc.gz"):
        link = folder / "warc" / f"shard-{shard.name}-{path.name}"
        if not link.exists() or link.stat().st_size < path.stat().st_size:  # copying the folder parts the two
            link.parent.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)
            try:
                link.hardlink_to(path)
            except OSError:  # some parallel file systems have no hard links
                link.symlink_to(path)


async def merge_addresses(run: Run, shard: Store) -> None:
    """For `rpavouk why`. The fate of a page that the shard stored is the one that it met when it was merged."""
    is_stored = "fate IN ('stored', 'unknown-language')"
    rows = shard.db.execute(
        f"SELECT key, url, iif({is_stored}, NULL, fate), "
        f"iif({is_stored}, 'fetched, and kept back by a limit', iif(fate IS NULL, problem, detail)), "
        f"parent, depth, {is_stored} FROM addresses LEFT JOIN hosts ON hosts.id = host"
    )
    while batch := rows.fetchmany(_BATCH):
        await asyncio.sleep(0)
        await run.turn()
        run.store.db.executemany(
            "INSERT INTO addresses (key, url, fate, detail, parent, depth) VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
            "ON CONFLICT (key) DO UPDATE SET parent = ?5, depth = ?6, "
            "fate = iif(?7 AND fate IS NOT NULL, fate, ?3), detail = iif(?7 AND fate IS NOT NULL, detail, ?4)",
            batch,
        )
