"""Before format 3, `?session=spring-conference-2024` was no part of an address's key."""

import sqlite3
from contextlib import closing

import pytest

from rpavouk import addresses, api
from rpavouk.settings import Recipe
from rpavouk.store.database import state_path
from rpavouk.store.writer import open_store

pytestmark = pytest.mark.parametrize("old", ["1.0.0"], indirect=True)

TALKS = "http://example.org/talks"
SPRING, AUTUMN = (f"{TALKS}?session={season}-conference-2024" for season in ("spring", "autumn"))
EARLIER_KEY = addresses.hash64(f"{TALKS}?")


def store_under_the_earlier_key(folder, *urls):
    """Rename the first documents of a release's folder. The start page, with its links, takes the first name."""
    with closing(sqlite3.connect(state_path(folder))) as db, db:
        is_first_format = db.execute("PRAGMA user_version").fetchone() == (1,)
        address, parent = ("address", "parent") if is_first_format else ("address_key", "parent_key")
        (key,) = db.execute(f"SELECT {address} FROM documents WHERE id = 1").fetchone()
        db.execute("UPDATE addresses SET key = ?, url = ? WHERE key = ?", (EARLIER_KEY, urls[0], key))
        db.execute(f"UPDATE addresses SET {parent} = ? WHERE {parent} = ?", (EARLIER_KEY, key))
        db.execute(f"UPDATE checksums SET {address} = ? WHERE {address} = ?", (EARLIER_KEY, key))
        for number, url in enumerate(urls, 1):
            db.execute(f"UPDATE documents SET {address} = ?, url = ? WHERE id = ?", (EARLIER_KEY, url, number))
        return db.execute(f"SELECT url FROM addresses WHERE {parent} = ?", (EARLIER_KEY,)).fetchone()[0]


def upgrade(folder):
    with open_store(folder, Recipe(), []) as store:
        store.checkpoint()


def test_an_address_is_found_before_and_after_upgrading(old):
    child = store_under_the_earlier_key(folder := old / "crawl", SPRING)
    before = [api.why(folder, url) for url in (SPRING, child)]

    upgrade(folder)

    assert (before[0][0].fate, before[1][0].parent) == ("stored", SPRING)
    assert [api.why(folder, url) for url in (SPRING, child)] == before
    assert api.why(folder, AUTUMN) == api.why(folder, TALKS) == []  # so a link to them is now followed
    with closing(sqlite3.connect(state_path(folder))) as db:
        for table in ("documents", "checksums"):
            keys = {key for (key,) in db.execute(f"SELECT address_key FROM {table}")}
            assert (addresses.key(SPRING) in keys, EARLIER_KEY in keys) == (True, False)


def test_documents_that_shared_a_key_each_get_an_address(old):
    store_under_the_earlier_key(folder := old / "crawl", SPRING, AUTUMN, TALKS)

    upgrade(folder)

    assert [api.why(folder, url)[0].url for url in (SPRING, AUTUMN, TALKS)] == [SPRING, AUTUMN, TALKS]
