"""The installed package with some files changed, for commands and their workers to run."""

import os
import shutil
import textwrap
from pathlib import Path

from forking import EDITS

import rpavouk


class SourceCopy:
    def __init__(self, folder):
        self._package = folder / "rpavouk"
        link = shutil.copy2 if os.name == "nt" else os.symlink  # there a link needs a privilege
        # With the bytecode, which takes seconds to make. Python replaces a changed file's link, not its target.
        shutil.copytree(Path(rpavouk.__file__).parent, self._package, copy_function=link)
        self._edits = 0

    @property
    def env(self):
        return os.environ | {"PYTHONPATH": str(self._package.parent), EDITS: str(self._edits)}

    def write(self, name, text):
        (self._package / name).unlink(missing_ok=True)  # not through the link
        (self._package / name).write_text(textwrap.dedent(text))
        self._edits += 1

    def replace(self, name, old, new):
        text = (self._package / name).read_text()
        assert text.count(old) == 1
        self.write(name, text.replace(old, new))

    def insert(self, name, after, line):
        self.replace(name, after, f"{after}\n{line}")

    def add_to_table(self, name, opening, module, line):
        self.replace(name, opening, f"from . import {module}\n{opening}\n{line},")
