"""The pages that may be listings or copies, kept out of the corpus until the pages that they link to have been read."""

import json
from typing import NamedTuple

from rpavouk import addresses, tagged
from rpavouk.document import Doubt, Fate, ProcessedPage, Suspicion, flatten, unflatten
from rpavouk.store.database import Database

MAX_REDIRECTS = 5
_QUEUED = "queued"


class Held(NamedTuple):
    number: int
    address_key: int
    doubt: Doubt


class HeldPages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, page: ProcessedPage, address_key: int) -> None:
        documents = [
            [flatten(each.metadata), each.tagged.decode(), each.ratings, each.roles] for each in page.documents
        ]
        self._db.execute(
            "INSERT INTO held (address_key, doubt, url, fetch_time, checksum, text_checksum, documents) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                address_key,
                json.dumps(page.doubt),
                *(page.url, page.fetched, page.checksum, page.text_checksum),
                json.dumps(documents, ensure_ascii=False),
            ),
        )

    def after(self, number: int, limit: int) -> list[Held]:
        query = "SELECT id, address_key, doubt FROM held WHERE id > ? ORDER BY id LIMIT ?"
        rows = [(own, key, *json.loads(doubt)) for own, key, doubt in self._db.execute(query, (number, limit))]
        return [Held(own, key, Doubt(Suspicion(suspicion), keys)) for own, key, suspicion, keys in rows]

    def is_waiting(self, doubt: Doubt) -> bool:
        """Whether a page that it links to is still in the queue."""
        return any(self._fate(key) == _QUEUED for key in doubt.waits_for)

    def is_in_reach(self, doubt: Doubt) -> bool:
        """Whether most of the pages that it links to are in the corpus, so that comparing with them tells anything."""
        return 2 * sum(self._fate(key) == Fate.STORED for key in doubt.waits_for) > len(doubt.waits_for)

    def _fate(self, key: int) -> str | None:
        """At the end of its redirects; None if it was never met."""
        for _ in range(MAX_REDIRECTS):
            row = self._db.execute("SELECT fate, redirect_to FROM addresses WHERE key = ?", (key,)).fetchone()
            if not row or not row[1]:
                return (row[0] or _QUEUED) if row else None
            key = addresses.key(row[1])
        return None

    def page(self, held: Held) -> ProcessedPage:
        query = "SELECT url, fetch_time, checksum, text_checksum, documents FROM held WHERE id = ?"
        url, fetched, checksum, text_checksum, stored = self._db.execute(query, (held.number,)).fetchone()
        documents = [
            tagged.make_document(unflatten(record), text.encode(), ratings, roles, with_fingerprints=True)
            for record, text, ratings, roles in json.loads(stored)
        ]
        return ProcessedPage(url, fetched, checksum, text_checksum, True, documents, {}, doubt=held.doubt)

    def remove(self, held: Held) -> None:
        self._db.execute("DELETE FROM held WHERE id = ?", (held.number,))
