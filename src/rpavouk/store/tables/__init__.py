"""The state's tables, a class for each job. Callers pass and get values, never rows."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from rpavouk.store.database import Database, naming_damage, open_for_reading
from rpavouk.store.tables.addresses import Addresses
from rpavouk.store.tables.documents import Documents
from rpavouk.store.tables.held import HeldPages
from rpavouk.store.tables.hosts import Hosts
from rpavouk.store.tables.queue import Queue
from rpavouk.store.tables.runs import Counts, FileLengths, Inputs, Outbox, Runs, Settings
from rpavouk.store.tables.seen import Seen
from rpavouk.store.tables.yields import Sections, StaleRuns


class State:
    def __init__(self, db: Database) -> None:
        self.settings = Settings(db)
        self.runs = Runs(db)
        self.counts = Counts(db)
        self.file_lengths = FileLengths(db)
        self.documents = Documents(db)
        self.seen = Seen(db)
        self.held = HeldPages(db)
        self.addresses = Addresses(db, self.counts)
        self.queue = Queue(db, self.counts)
        self.hosts = Hosts(db)
        self.sections = Sections(db)
        self.stale_runs = StaleRuns(db)
        self.inputs = Inputs(db)
        self.outbox = Outbox(db)


@contextlib.contextmanager
def read_state(folder: Path, *, exclusive: bool = False) -> Iterator[State | None]:
    """The state as of the last checkpoint; None if the folder has none."""
    if (db := open_for_reading(folder, exclusive=exclusive)) is None:
        yield None
        return
    with contextlib.closing(db), naming_damage(folder, db):
        yield State(db)
