"""A folder of models: which files it holds, and their compiled tables, which are cached when they are large."""

import contextlib
import os
import tempfile
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64

from rpavouk.errors import ModelError
from rpavouk.language.models.encoding_names import python_name
from rpavouk.language.models.table import Table, open_table, serialise
from rpavouk.version import VERSION

SETTINGS = "models.toml"
FORMAT_VERSION = 1
CACHE_FROM_BYTES = 2**20
CACHED_TABLES = 16


class Sources(NamedTuple):
    name: str
    frq: list[tuple[Path, str | None]]  # with the codec that the file's name gives
    words: Path | None


class Folder(NamedTuple):
    tables: list[Table]
    files: int
    fingerprint: str
    with_bundled: bool


def open_folder(folder: Path) -> Folder:
    sources = list_sources(folder)
    paths = [path for each in sources for path in [*(path for path, _ in each.frq), each.words] if path]
    with_bundled = _wants_bundled(folder / SETTINGS)
    digest = xxh3_64(bytes([with_bundled]))
    for path in paths:
        digest.update(os.fsencode(path.name) + xxh3_64(path.read_bytes()).digest())
    fingerprint, is_large = digest.hexdigest(), sum(path.stat().st_size for path in paths) >= CACHE_FROM_BYTES
    tables = []
    for kind in ("words", "bytes"):
        if chosen := [each for each in sources if (each.words is None) == (kind == "bytes")]:
            cached = _cache_folder() / f"{fingerprint}-{VERSION}.{kind}" if is_large else None
            tables.append(_table(chosen, cached))
    return Folder(tables, sum(len(each.frq) for each in sources), fingerprint, with_bundled)


def list_sources(folder: Path) -> list[Sources]:
    if not folder.is_dir():
        raise ModelError(f"{folder} is not a folder. Name the folder that holds the *.frq models.")
    files = defaultdict(list)
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() == ".frq" and not path.name.startswith("."):
            name, dot, label = path.stem.rpartition(".")
            codec = python_name(label) if dot else None
            if dot and not codec:
                raise ModelError(
                    f"{path}: {label!r} is not an encoding that Python can decode. "
                    "Name the model LANGUAGE.ENCODING.frq, for example cs.iso-8859-2.frq."
                )
            files[name or label].append((path, codec))
    if not files:
        raise ModelError(f"{folder} holds no *.frq models. Make them with rjtrain or `rpavouk models train`.")
    words = {name: path for name in files if (path := folder / f"{name}.words").is_file()}
    return [Sources(name, paths, words.get(name)) for name, paths in files.items()]


def write_settings(folder: Path) -> None:
    (folder / SETTINGS).write_text(f"format = {FORMAT_VERSION}\nwith_bundled = true\n")


def _wants_bundled(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise ModelError(f"{path}: {error}") from None
    if settings.get("format", FORMAT_VERSION) != FORMAT_VERSION:
        raise ModelError(f"{path} was written by a newer rpavouk. Upgrade rpavouk to use it.")
    return settings.get("with_bundled") is True


def _cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "rpavouk"  # noqa: PTH111


def _table(sources: list[Sources], cached: Path | None) -> Table:
    if cached:
        with contextlib.suppress(OSError, ModelError):
            return open_table(cached)
    from rpavouk.language.fit.compiler import compile_table  # numpy is slow to import

    table = compile_table(sources)
    if cached:
        with contextlib.suppress(OSError):  # without a cache we are only slower
            cached.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=cached.parent, delete=False) as draft:
                draft.write(serialise(table))
            Path(draft.name).replace(cached)
            for old in sorted(cached.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[CACHED_TABLES:]:
                old.unlink()
    return table
