"""Run in the workers of a local cluster as they start."""

import multiprocessing

from rpavouk.system import leave_process_group


def dask_setup(_: object) -> None:
    if multiprocessing.parent_process():
        leave_process_group()  # Ctrl-C is for the client, which then stops the workers in good order
