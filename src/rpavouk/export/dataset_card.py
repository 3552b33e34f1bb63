"""The dataset card, from which Hugging Face's `datasets` takes the files and the types of their columns.

Without it the library guesses a type from the first block, and fails when a null there is a string later.
"""

import glob
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from rpavouk import system
from rpavouk.export.output_file import replacing
from rpavouk.language.names import language_name
from rpavouk.messages import LOGGER
from rpavouk.tagged.values import one_line
from rpavouk.version import VERSION

_CARD, _BESIDE_A_README = "README.md", ".huggingface.yaml"  # the library reads both
_SEAL = b"# Written by rpavouk, which replaces this file unless you edit it: "
_MARKUP = re.compile(r"[][\\`*_<>|&~$]")
_LANGUAGE_CODE = re.compile("[a-z]{2,3}")  # the Hub takes no other
_TEXT = """---

# Web corpus

Text from the web, exported by rpavouk {version}: a file per language, and a record per document.

| file | language | documents | tokens |
|---|---|---|---|
{rows}
{choice}
## Loading

```python
from datasets import load_dataset

everything = load_dataset("path/to/this/folder")
one_language = load_dataset("path/to/this/folder", {language})
```

## Fields

`text` has a paragraph a line. `url`, `host` and `fetched` say where and when it was retrieved. `title`, `headline`,
`author`, `published` and `canonical` are as the page gives them. `confidence`, from 0 to 1, is that of `language`, and
`quality` says how surely it is running text. `words` are the `tokens` with a letter or digit. `copies` counts the
duplicates that were dropped. `id` is unique in this corpus, and `uid` among all corpora. What is not known is null.

## Rights

The texts belong to their authors. `licence` holds the one that a page states, and `labels` its owner's opt-outs, such
as `no-ai-training`.
"""


class Contents(NamedTuple):
    """What the latest export wrote."""

    documents: Mapping[Path, int]
    tokens: Mapping[Path, int]
    choice: Mapping[str, object]  # its filters and sampling


def write_card(
    folder: Path, files: Sequence[Path], apart: Sequence[Path], types: Mapping[str, str], contents: Contents
) -> None:
    """`files` load together, and those `apart` only by name. A README.md that somebody else wrote or edited stays."""
    card, beside, settings = folder / _CARD, folder / _BESIDE_A_README, _settings(files, apart, types)
    if _is_ours(beside):
        beside.unlink(missing_ok=True)  # it would overrule the card
    if _is_ours(card):
        _write_sealed(card, "---\n", settings + _text(files, apart, contents))
    elif _is_ours(beside) and not _has_settings(card):
        _write_sealed(beside, "", settings)
        LOGGER.info(f"{card} is not rpavouk's, so the columns' types for `datasets` are in {beside.name}.")
    else:
        LOGGER.info(f"The dataset card in {folder} is not as rpavouk wrote it, so it was not updated.")


def _text(files: Sequence[Path], apart: Sequence[Path], contents: Contents) -> str:
    rows = []
    for file in dict.fromkeys([*files, *apart]):
        is_new = file in contents.documents
        sizes = f"{contents.documents[file]:,} | {contents.tokens[file]:,}" if is_new else "from an earlier export |"
        cells = [file.name, "unknown" if file in apart else language_name(_language_of(file))]
        name, language = (_MARKUP.sub(r"\\\g<0>", one_line(cell)) for cell in cells)
        rows.append(f"| {name} | {language} | {sizes} |")
    # One indented line is code, whatever a pattern holds.
    choice = f"\nThey were chosen with these options:\n\n    {json.dumps(contents.choice)}\n" if contents.choice else ""
    return _TEXT.format(
        version=VERSION, rows="\n".join(rows), choice=choice, language=json.dumps(_language_of(files[0]))
    )


def _settings(files: Sequence[Path], apart: Sequence[Path], types: Mapping[str, str]) -> str:
    """YAML, of which JSON is a part."""
    configs = {"default": files} | {
        _language_of(file): [file] for file in [*files, *apart] if _language_of(file) != "default"
    }
    codes = [_language_of(file) for file in files if _LANGUAGE_CODE.fullmatch(_language_of(file))]
    lines = [f"language: {json.dumps(codes)}", "dataset_info:", "  features: &features"]
    lines += [f"  - {json.dumps({'name': name, 'dtype': kind})}" for name, kind in types.items()]
    lines.append("configs:")
    for name, own in configs.items():
        patterns = json.dumps([glob.escape(file.name) for file in own])
        lines += [f"- config_name: {json.dumps(name)}", f"  data_files: {patterns}", "  features: *features"]
    return "\n".join(lines) + "\n"


def _write_sealed(path: Path, head: str, rest: str) -> None:
    with replacing(path) as file:
        file.write(head.encode() + _seal_of((head + rest).encode()) + rest.encode())


def _seal_of(content: bytes) -> bytes:
    return _SEAL + xxh3_64_hexdigest(content).encode() + b"\n"


def _is_ours(path: Path) -> bool:
    """True too if there is no such file."""
    if not path.is_file():
        return not (path.exists() or path.is_symlink())
    head, seal, rest = path.read_bytes().partition(_SEAL)
    digest, end, rest = rest.partition(b"\n")
    return seal + digest + end == _seal_of(head + rest)


def _has_settings(card: Path) -> bool:
    return card.is_file() and card.read_bytes().lstrip().startswith(b"---")


def _language_of(file: Path) -> str:
    return Path(system.name_of(file)).stem
