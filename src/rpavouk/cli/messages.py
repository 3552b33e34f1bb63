"""Printing what the API has to say."""

import contextlib
import logging
from collections.abc import Callable, Iterator

import click

from rpavouk.messages import LOGGER


def say(message: str) -> None:
    click.echo(message, err=True)


class _Printer(logging.Handler):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write

    def emit(self, record: logging.LogRecord) -> None:
        self._write(record.getMessage())


@contextlib.contextmanager
def printing(write: Callable[[str], None] = say, level: int = logging.INFO) -> Iterator[None]:
    """Within the block, messages from this level up go to `write` and nowhere else."""
    handlers, before = LOGGER.handlers, LOGGER.level
    LOGGER.handlers = [_Printer(write)]
    LOGGER.setLevel(level)
    try:
        yield
    finally:
        LOGGER.handlers = handlers
        LOGGER.setLevel(before)
