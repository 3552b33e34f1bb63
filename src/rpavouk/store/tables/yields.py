"""What the parts of a site have yielded so far."""

from rpavouk.store.database import Database


class Sections:
    def __init__(self, db: Database) -> None:
        self._db = db

    def count(self, section: int, *, useful: bool) -> None:
        self._db.execute(
            "INSERT INTO sections (hash, pages, useful) VALUES (?, 1, ?) "
            "ON CONFLICT (hash) DO UPDATE SET pages = pages + 1, useful = useful + excluded.useful",
            (section, useful),
        )

    def pages_and_useful(self, section: int) -> tuple[int, int]:
        return self._db.execute("SELECT pages, useful FROM sections WHERE hash = ?", (section,)).fetchone() or (0, 0)


class StaleRuns:
    def __init__(self, db: Database) -> None:
        self._db = db

    def lengthen(self, group: int) -> None:
        query = "INSERT INTO stale_runs (hash, pages) VALUES (?, 1) ON CONFLICT (hash) DO UPDATE SET pages = pages + 1"
        self._db.execute(query, (group,))

    def length(self, group: int) -> int:
        return self._db.value("SELECT pages FROM stale_runs WHERE hash = ?", group) or 0

    def end(self, *groups: int) -> None:
        self._db.execute(f"DELETE FROM stale_runs WHERE hash IN ({', '.join('?' * len(groups))})", groups)
