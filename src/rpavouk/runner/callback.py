"""Letting an error of the caller's progress callback reach the caller as it is."""

import contextlib
from collections.abc import Iterator

from rpavouk.errors import RpavoukError
from rpavouk.runner.summary import Progress, Summary


class _Carrier(RpavoukError):
    """It passes the store, which would take an OSError for its own failure to write."""


@contextlib.contextmanager
def carrying_callers_errors(progress: Progress) -> Iterator[Progress]:
    def guarded(summary: Summary) -> None:
        try:
            progress(summary)
        except Exception as error:
            raise _Carrier(f"the progress callback raised {error!r}") from error

    try:
        yield guarded
    except _Carrier as carrier:
        original = carrier.__cause__ or carrier
    else:
        return
    raise original
