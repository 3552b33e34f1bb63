"""Small files that a crash leaves whole, in their old form or their new one."""

import os
from pathlib import Path

from rpavouk.system import sync_folder


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.new")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)
