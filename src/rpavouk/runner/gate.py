"""The way into the store while a run goes on, which keeps checkpoints and changes apart."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import get_ident

from rpavouk.store.writer import Store

# Not the loop's own threads, where a checkpoint would queue behind slow name look-ups.
_CHECKPOINTS = ThreadPoolExecutor(thread_name_prefix="checkpoint")


class StoreGate:
    """`async with gate as store:` waits for a running checkpoint, and no checkpoint begins inside the block.

    So the changes of one block are kept or lost together. A query outside a block raises RuntimeError, and so does
    whoever enters while a block is open, which is how an `await` inside one shows. After a block has raised, its half
    of a change is never committed.
    """

    def __init__(self, store: Store) -> None:
        self.before_checkpoint: list[Callable[[Store], None]] = []
        self._store = store
        self._checkpoint: asyncio.Future[None] | None = None
        self._is_entered = False
        self._failure: BaseException | None = None
        store.confine_to(None)

    async def __aenter__(self) -> Store:
        while self._checkpoint:
            await asyncio.wait([self._checkpoint])
        if self._failure:
            raise self._failure
        if self._is_entered:
            raise RuntimeError("the store was entered twice; do not await inside `async with run.store`")
        self._is_entered = True
        self._store.confine_to(get_ident())
        return self._store

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._is_entered, self._failure = False, error
        self._store.confine_to(None)

    @property
    def pending_bytes(self) -> int:
        return self._store.files.pending_bytes

    async def checkpoint(self) -> None:
        """Commit in a thread. Cancelling waits for it, as closing the store under it would undo half of it."""
        async with self as store:
            for save in self.before_checkpoint:
                save(store)
        self._checkpoint = running = asyncio.get_running_loop().run_in_executor(_CHECKPOINTS, self._commit)
        running.add_done_callback(self._note_end)
        try:
            await asyncio.shield(running)
        finally:
            await outlast(running)

    def _commit(self) -> None:
        self._store.confine_to(get_ident())
        self._store.checkpoint()

    def _note_end(self, checkpoint: asyncio.Future[None]) -> None:
        self._checkpoint, self._failure = None, checkpoint.exception()


async def outlast(future: asyncio.Future[None]) -> None:
    """Wait until it is done, whatever cancels us meanwhile."""
    while not future.done():
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.wait([future])
