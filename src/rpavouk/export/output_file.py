"""A file for the user, which appears whole or not at all."""

import contextlib
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import BinaryIO

from rpavouk import tagged
from rpavouk.errors import InputError
from rpavouk.messages import LOGGER


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place at the end. A file in the tagged format is never replaced.

    Any `.txt` may be the user's own text, so it is set aside unless the new file begins with all of it.
    """
    if path.suffix == ".txt" and tagged.is_tagged_file(path):
        raise InputError(f"{path} is a corpus file, so it will not be replaced. Choose another place with -o.")
    if path.exists() and not path.is_file():  # a pipe or a device, which renaming would destroy
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}. Choose another place with -o.") from None
    try:
        with draft.open("wb", buffering=2**18) as file:
            yield file
        if path.suffix == ".txt" and path.exists() and not _begins_with(draft, path):
            spare = next(p for n in count(1) if not (p := path.with_name(f"{path.name}.~{n}~")).exists())
            path.rename(spare)
            LOGGER.warning(f"{path} held other text, which is now in {spare.name}.")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _begins_with(path: Path, start: Path) -> bool:
    with path.open("rb") as whole, start.open("rb") as part:
        return all(whole.read(len(block)) == block for block in iter(lambda: part.read(2**20), b""))
