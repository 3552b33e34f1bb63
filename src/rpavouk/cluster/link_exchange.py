"""Links on their way from one shard to another.

A shard commits them to its outbox with the page that they came from. They leave the outbox only after they are in
the receiver's inbox, and leave the inbox only after the receiver has committed them. So a crash can deliver a link
twice, which is harmless, and cannot lose one.
"""

import json
from itertools import groupby
from pathlib import Path

from rpavouk.cluster.shards import shard_folder
from rpavouk.crawl.frontier.queue import Frontier
from rpavouk.store.atomic_file import write_atomically
from rpavouk.store.migrations import current_link_message
from rpavouk.store.tables.queue import LinkContext
from rpavouk.store.tables.runs import Outbox


def inbox(root: Path, number: int) -> list[Path]:
    return sorted((shard_folder(root, number) / "inbox").glob("*.jsonl"))


def receive(paths: list[Path], frontier: Frontier) -> list[Path]:
    """Returns the files that were cut or garbled. Their whole lines are used."""
    damaged = {}
    for path in paths:
        with path.open("rb") as file:
            for line in file.readlines() or [b""]:
                try:
                    message = current_link_message(json.loads(line))
                    urls, context = message["urls"], LinkContext(**message["context"])
                except (ValueError, TypeError, KeyError):
                    damaged[path] = True
                else:
                    frontier.add_urls(urls, context)
    return list(damaged)


def send(outbox: Outbox, root: Path, sender: int) -> None:
    """Move the links into the other shards' inboxes. Call it after a checkpoint."""
    for receiver, group in groupby(outbox.by_shard(), key=lambda message: message.shard):
        messages = list(group)
        folder = shard_folder(root, receiver) / "inbox"
        folder.mkdir(parents=True, exist_ok=True)
        name = f"{sender}-{messages[0].id}-{messages[-1].id}.jsonl"
        write_atomically(folder / name, "\n".join(message.links for message in messages).encode())
    outbox.clear()
