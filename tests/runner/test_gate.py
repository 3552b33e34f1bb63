import asyncio
import threading

import pytest
from export.corpora import document

from rpavouk import api
from rpavouk.runner.gate import StoreGate
from rpavouk.settings import Recipe
from rpavouk.store.writer import open_store


def within(folder, scenario):
    """Run `scenario(gate, store)`, and return the addresses that were committed."""

    async def main():
        with open_store(folder, Recipe(), []) as store:
            await scenario(StoreGate(store), store)

    asyncio.run(main())
    return [each.url for each in api.Corpus(folder)]


async def add(gate, url):
    async with gate as store:
        store.add(document(url, "cs", "Text"), 1)


def test_a_query_outside_a_block_is_refused(tmp_path):
    async def scenario(gate, store):
        await add(gate, "a")
        await gate.checkpoint()
        with pytest.raises(RuntimeError, match="outside `async with"):
            store.add(document("b", "cs", "Text"), 2)

    assert within(tmp_path, scenario) == ["a"]


def test_no_checkpoint_splits_a_block(tmp_path):
    async def scenario(gate, _):
        async with gate as store:
            store.add(document("half", "cs", "Text"), 1)
            with pytest.raises(RuntimeError, match="do not await inside"):
                await asyncio.create_task(gate.checkpoint())

    assert within(tmp_path, scenario) == []


def test_the_changes_of_a_block_that_raised_are_never_committed(tmp_path):
    async def scenario(gate, _):
        with pytest.raises(KeyError):
            async with gate as store:
                store.add(document("half", "cs", "Text"), 1)
                raise KeyError
        with pytest.raises(KeyError):
            await gate.checkpoint()

    assert within(tmp_path, scenario) == []


def test_a_block_waits_for_a_checkpoint_which_cancelling_does_not_cut_short(tmp_path):
    began, may_end = threading.Event(), threading.Event()

    async def scenario(gate, store):
        flush = store.files.flush
        store.files.flush = lambda: (began.set(), may_end.wait(), flush())
        await add(gate, "before")
        checkpoint = asyncio.create_task(gate.checkpoint())
        await asyncio.to_thread(began.wait)
        later = asyncio.create_task(add(gate, "later"))
        checkpoint.cancel()
        done, _ = await asyncio.wait([checkpoint, later], timeout=0.05)
        may_end.set()
        await asyncio.wait([checkpoint, later])
        assert (done, checkpoint.cancelled(), later.exception()) == (set(), True, None)

    assert within(tmp_path, scenario) == ["before"]
