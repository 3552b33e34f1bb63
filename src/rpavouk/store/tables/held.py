"""The pages that may be listings, kept out of the corpus until the pages that they link to have been read."""

import json
from typing import NamedTuple

from rpavouk import addresses, tagged
from rpavouk.document import ProcessedPage, flatten, unflatten
from rpavouk.store.database import Database

MAX_REDIRECTS = 5


class Held(NamedTuple):
    number: int
    address_key: int
    waits_for: list[int]


class HeldPages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, page: ProcessedPage, address_key: int) -> None:
        documents = [
            [flatten(each.metadata), each.tagged.decode(), each.ratings, each.roles] for each in page.documents
        ]
        self._db.execute(
            "INSERT INTO held (address_key, waits_for, url, fetch_time, checksum, text_checksum, documents) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                address_key,
                json.dumps(page.waits_for),
                *(page.url, page.fetched, page.checksum, page.text_checksum),
                json.dumps(documents, ensure_ascii=False),
            ),
        )

    def after(self, number: int, limit: int) -> list[Held]:
        query = "SELECT id, address_key, waits_for FROM held WHERE id > ? ORDER BY id LIMIT ?"
        return [Held(own, key, json.loads(keys)) for own, key, keys in self._db.execute(query, (number, limit))]

    def is_waiting(self, held: Held) -> bool:
        """Whether a page that it links to is still in the queue."""
        return any(map(self._is_queued, held.waits_for))

    def _is_queued(self, key: int) -> bool:
        for _ in range(MAX_REDIRECTS):
            row = self._db.execute("SELECT fate IS NULL, redirect_to FROM addresses WHERE key = ?", (key,)).fetchone()
            if not row or row[0] or not row[1]:
                return bool(row and row[0])
            key = addresses.key(row[1])
        return False

    def page(self, held: Held) -> ProcessedPage:
        query = "SELECT url, fetch_time, checksum, text_checksum, documents FROM held WHERE id = ?"
        url, fetched, checksum, text_checksum, stored = self._db.execute(query, (held.number,)).fetchone()
        documents = [
            tagged.make_document(unflatten(record), text.encode(), ratings, roles, with_fingerprints=True)
            for record, text, ratings, roles in json.loads(stored)
        ]
        return ProcessedPage(url, fetched, checksum, text_checksum, True, documents, {}, waits_for=held.waits_for)

    def remove(self, held: Held) -> None:
        self._db.execute("DELETE FROM held WHERE id = ?", (held.number,))
