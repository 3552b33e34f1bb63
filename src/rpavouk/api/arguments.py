"""Checks of the arguments that several functions share."""

import io
import os
from collections.abc import Iterable
from typing import Any

from rpavouk.option_kinds import split_words


def require(name: str, value: object, *kinds: type) -> None:
    if not isinstance(value, kinds):
        is_file = isinstance(value, os.PathLike | io.IOBase)
        raise TypeError(
            f"{name} must be {' or '.join(kind.__name__ for kind in kinds)}, not {type(value).__name__}"
            + ". Pass the file's content." * is_file
        )


def one_or_many(value: object) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]


def codes(name: str, value: str | Iterable[str] | None) -> tuple[str, ...]:
    """Languages or encodings, as a list or as `"cs,sk"`."""
    items = one_or_many(value or ())
    for item in items:
        require(f"an item of {name}", item, str)
    return split_words(",".join(items))
