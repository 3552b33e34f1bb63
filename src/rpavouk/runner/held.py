"""Settling the pages that were held back as possible listings or copies."""

import asyncio

from rpavouk.blocklist import Blocklist
from rpavouk.runner.run import Run

BATCH = 200


async def release_some(run: Run, blocklist: Blocklist, after: int = 0) -> int:
    """Store or drop those of a batch that wait no longer. Returns the `after` of the next batch; 0 if none is left."""
    async with run.store as store:
        batch = store.held.after(after, BATCH)
    for held in batch:
        async with run.store as store:
            if run.must_stop():
                return 0
            if store.held.is_waiting(held.doubt):
                continue
            page = store.held.page(held)
            store.held.remove(held)
            outcome = store.release(page, held.address_key, blocklist)
        run.note_fate(page.url, outcome.fate, outcome.detail)
        await asyncio.sleep(0)
    return batch[-1].number if len(batch) == BATCH else 0


async def release_all(run: Run, blocklist: Blocklist) -> None:
    after = await release_some(run, blocklist)
    while after:
        await asyncio.sleep(0)
        after = await release_some(run, blocklist, after)
