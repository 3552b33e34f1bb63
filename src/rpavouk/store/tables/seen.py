"""The hashes of pages and paragraphs that have been seen. The steps know these tables as `SeenText`."""

import json

from rpavouk.store.database import Database


class Seen:
    """A list of hashes goes to SQLite as JSON, which makes one statement of it."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add_checksum(self, checksum: int, address_key: int) -> bool:
        """False if it was there already."""
        query = "INSERT OR IGNORE INTO checksums (checksum, address_key) VALUES (?, ?)"
        return self._db.execute(query, (checksum, address_key)).rowcount > 0

    def first_url_with(self, checksum: int) -> str:
        query = "SELECT url FROM checksums JOIN addresses ON key = address_key WHERE checksum = ?"
        return self._db.value(query, checksum) or ""

    def count_pages(self, hashes: list[int]) -> dict[int, int]:
        query = "SELECT hash, pages FROM json_each(?) CROSS JOIN templates ON hash = value"
        before = dict(self._db.execute(query, (json.dumps(hashes),)))
        self._db.execute(
            "INSERT INTO templates (hash, pages) SELECT value, 1 FROM json_each(?) WHERE true "
            "ON CONFLICT (hash) DO UPDATE SET pages = pages + 1",
            (json.dumps(list(set(hashes))),),
        )
        return before

    def add_paragraphs(self, hashes: list[int]) -> set[int]:
        listed = (json.dumps(hashes),)
        rows = self._db.execute("SELECT hash FROM json_each(?) CROSS JOIN paragraphs ON hash = value", listed)
        known = {value for (value,) in rows}
        self._db.execute("INSERT OR IGNORE INTO paragraphs (hash) SELECT value FROM json_each(?)", listed)
        return known

    def signatures_in(self, bands: list[int]) -> list[tuple[bytes, bytes]]:
        return self._db.execute(
            "SELECT minhash, samples FROM signatures WHERE id IN "
            "(SELECT signature FROM json_each(?) CROSS JOIN bands ON hash = value)",
            (json.dumps(bands),),
        ).fetchall()

    def add_signature(self, bands: list[int], signature: bytes, samples: bytes) -> None:
        added = self._db.execute("INSERT INTO signatures (minhash, samples) VALUES (?, ?)", (signature, samples))
        query = "INSERT OR REPLACE INTO bands (hash, signature) SELECT value, ? FROM json_each(?)"
        self._db.execute(query, (added.lastrowid, json.dumps(bands)))
