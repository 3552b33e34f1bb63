"""Files that appear whole or not at all."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from rpavouk.errors import InputError


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place at the end. A file in the tagged format is never replaced."""
    refuse_corpus_file(path)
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
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_corpus_file(path: Path) -> None:
    if path.suffix == ".txt" and path.is_file():
        with path.open("rb") as file:
            if file.read(256).decode("utf-8-sig", "replace").lstrip().startswith("<doc"):
                raise InputError(f"{path} is a corpus file, so it will not be replaced. Choose another place with -o.")
