"""What became of one address."""

import sqlite3
import time
from typing import NamedTuple

from rpavouk import addresses
from rpavouk.document import Fate

MAX_CHAIN = 20


class Step(NamedTuple):
    url: str
    fate: Fate | None  # None: still queued
    detail: str
    parent: str | None
    depth: int

    def __str__(self) -> str:
        if self.fate is None:
            return f"it waits for its turn ({self.detail})" if self.detail else "it waits for its turn"
        return f"{self.fate.meaning} ({self.detail})" if self.detail else self.fate.meaning


def history(db: sqlite3.Connection, url: str) -> list[Step]:
    """The address's fate, then those of the addresses that it redirected to. Empty if it was never met."""
    query = """
        SELECT a.url, a.fate, a.detail, parent.url, a.depth, problem, not_before FROM addresses AS a
        LEFT JOIN addresses AS parent ON parent.key = a.parent LEFT JOIN hosts ON hosts.id = a.host WHERE a.key = ?
    """
    steps: list[Step] = []
    while len(steps) < MAX_CHAIN and (row := db.execute(query, (addresses.key(url),)).fetchone()):
        stored_url, fate, detail, parent, depth, problem, not_before = row
        if any(step.url == stored_url for step in steps):
            break
        if fate is None:
            detail = problem or detail or ("its host is resting" if (not_before or 0) > time.time() else "")
        steps.append(Step(stored_url, fate and Fate(fate), detail or "", parent, depth))
        if fate != Fate.REDIRECT:
            break
        url = detail
    return steps
