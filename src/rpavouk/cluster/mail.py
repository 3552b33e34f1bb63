"""Links on their way from one shard to another.

A shard commits them to its outbox with the page that they came from. They leave the outbox only after they are in
the receiver's inbox, and leave the inbox only after the receiver has committed them. So a crash can deliver a link
twice, which is harmless, and cannot lose one.
"""

import json
from itertools import groupby
from pathlib import Path

from rpavouk import addresses
from rpavouk.cluster.shards import shard_folder
from rpavouk.corpus.files import write_atomically
from rpavouk.corpus.store import Store
from rpavouk.crawl.frontier import Frontier
from rpavouk.crawl.hosts import Lead


def letters(root: Path, number: int) -> list[Path]:
    return sorted((shard_folder(root, number) / "inbox").glob("*.jsonl"))


def deliver(inbox: list[Path], frontier: Frontier) -> None:
    for path in inbox:
        with path.open("rb") as file:
            for lead, urls in map(json.loads, file):
                frontier.add({addresses.key(url): url for url in urls}, Lead(*lead))


def post(store: Store, root: Path, sender: int) -> None:
    """Call it after a checkpoint."""
    rows = store.db.execute("SELECT shard, id, links FROM outbox ORDER BY shard, id")
    for receiver, group in groupby(rows, key=lambda row: row[0]):
        messages = list(group)
        inbox = shard_folder(root, receiver) / "inbox"
        inbox.mkdir(parents=True, exist_ok=True)
        name = f"{sender}-{messages[0][1]}-{messages[-1][1]}.jsonl"
        write_atomically(inbox / name, "\n".join(links for _, _, links in messages).encode())
    store.db.execute("DELETE FROM outbox")
    store.checkpoint()
