"""Run in the workers of a local cluster as they start."""

import multiprocessing
import os


def dask_setup(_: object) -> None:
    if multiprocessing.parent_process():
        os.setpgid(0, 0)  # Ctrl-C is for the client, which then stops the workers in good order
