"""Connecting to a Dask scheduler, or starting one on this machine."""

import contextlib
import logging
from collections.abc import AsyncIterator
from typing import Any

from rpavouk.errors import InputError
from rpavouk.system import available_cores

CONNECT_SECONDS = 10


@contextlib.asynccontextmanager
async def connect(address: str) -> AsyncIterator[Any]:
    """Yield an asynchronous Dask client."""
    try:
        import distributed
    except ImportError:
        raise InputError("--cluster needs Dask. Install rpavouk with its `cluster` extra.") from None
    dask: Any = distributed
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # failures reach us as exceptions
    async with contextlib.AsyncExitStack() as stack:
        target = address
        if address.lower() == "local":
            local = dask.LocalCluster(
                host="127.0.0.1",  # otherwise Dask looks for a route to the outside
                n_workers=max(available_cores(), 2),
                threads_per_worker=1,
                memory_limit=0,
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
                preload=["rpavouk.cluster.preload"],
                asynchronous=True,
            )
            target = await stack.enter_async_context(local)
        try:
            client = await dask.Client(target, asynchronous=True, set_as_default=False, timeout=CONNECT_SECONDS)
        except (OSError, ValueError, TypeError, AssertionError):
            raise InputError(
                f"no Dask scheduler answers at {address}. Give its address, such as tcp://node1:8786, or `local`."
            ) from None
        stack.push_async_callback(client.close)
        yield client
