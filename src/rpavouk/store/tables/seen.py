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

    def forget_checksums(self, checksums: list[int], address_key: int) -> None:
        query = "DELETE FROM checksums WHERE checksum IN (SELECT value FROM json_each(?)) AND address_key = ?"
        self._db.execute(query, (json.dumps(checksums), address_key))

    def first_url_with(self, checksum: int) -> str:
        query = "SELECT url FROM checksums JOIN addresses ON key = address_key WHERE checksum = ?"
        return self._db.value(query, checksum) or ""

    def pages_with(self, hashes: list[int]) -> dict[int, int]:
        query = "SELECT hash, pages FROM json_each(?) CROSS JOIN templates ON hash = value"
        return dict(self._db.execute(query, (json.dumps(hashes),)))

    def count_page(self, hashes: list[int]) -> None:
        self._db.execute(
            "INSERT INTO templates (hash, pages) SELECT value, 1 FROM json_each(?) WHERE true "
            "ON CONFLICT (hash) DO UPDATE SET pages = pages + 1",
            (json.dumps(list(set(hashes))),),
        )

    def known_paragraphs(self, hashes: list[int]) -> set[int]:
        query = "SELECT hash FROM json_each(?) CROSS JOIN paragraphs ON hash = value"
        return {value for (value,) in self._db.execute(query, (json.dumps(hashes),))}

    def add_paragraphs(self, hashes: list[int]) -> None:
        query = "INSERT OR IGNORE INTO paragraphs (hash) SELECT value FROM json_each(?)"
        self._db.execute(query, (json.dumps(hashes),))

    def signatures_in(self, bands: list[int]) -> list[tuple[bytes, bytes, int | None]]:
        """With each, the checksum of its page; 1.0.0 kept none."""
        return self._db.execute(
            "SELECT minhash, samples, checksum FROM signatures WHERE id IN "
            "(SELECT signature FROM json_each(?) CROSS JOIN bands ON hash = value)",
            (json.dumps(bands),),
        ).fetchall()

    def add_signature(self, bands: list[int], signature: bytes, samples: bytes, checksum: int) -> None:
        query = "INSERT INTO signatures (minhash, samples, checksum) VALUES (?, ?, ?)"
        added = self._db.execute(query, (signature, samples, checksum))
        query = "INSERT OR REPLACE INTO bands (hash, signature) SELECT value, ? FROM json_each(?)"
        self._db.execute(query, (added.lastrowid, json.dumps(bands)))

    def forget(self, paragraphs: list[int], on_site: list[int], bands: list[int]) -> None:
        for table, hashes in (("paragraphs", paragraphs), ("templates", on_site), ("bands", bands)):
            self._db.execute(
                f"DELETE FROM {table} WHERE hash IN (SELECT value FROM json_each(?))", (json.dumps(hashes),)
            )

    def add_copy(self, original: int, checksum: int) -> None:
        """Note a page that was dropped as a duplicate. A copy of a copy counts for the first page."""
        self._db.execute(
            "INSERT INTO copies (original, checksum) "
            "VALUES (coalesce((SELECT original FROM copies WHERE checksum = ?1 LIMIT 1), ?1), ?2)",
            (original, checksum),
        )

    def copies_after(self, number: int) -> list[tuple[int, int, int]]:
        """Each one's number, and the arguments of `add_copy`."""
        return self._db.execute(
            "SELECT id, original, checksum FROM copies WHERE id > ? ORDER BY id", (number,)
        ).fetchall()
