"""Options from a TOML file. Its keys are the long option names; the command line overrules it."""

import difflib
import tomllib
from pathlib import Path
from typing import Any

import click

from rpavouk.api.options import Options

# One recipe serves `crawl` and `build`, so each passes over the keys of the other.
_KEYS = {*Options.__annotations__, "output", "seeds", "urls", "inputs", "cluster", "shards", "quiet"}
_ALIASES = {"url": "urls", "skip_extension": "skip_extensions", "frq_dir": "models"}
URLS = "rpavouk.urls"  # where `crawl` finds the file's addresses, in the context's meta


def read_config(ctx: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path is None or ctx.resilient_parsing:
        return
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeError:
        raise click.BadParameter(f"{path} is not UTF-8. Save it as UTF-8 and try again.") from None
    except tomllib.TOMLDecodeError as error:
        raise click.BadParameter(
            f'{path} is not valid TOML: {error}. Text needs quotes, as in scope = "host".'
        ) from None
    params = {param.name: param for param in ctx.command.params}
    ctx.default_map = {}
    for key, value in table.items():
        name = key.lower().lstrip("-").replace("-", "_")
        name = _ALIASES.get(name, name)
        if name not in _KEYS:
            close = difflib.get_close_matches(name, _KEYS, 1)
            hint = "Write keys at the top level." if isinstance(value, dict) else "See --help for the names."
            raise click.BadParameter(f"{path}: unknown key {key!r}. {f'Did you mean {close[0]!r}?' if close else hint}")
        if name == "urls":
            ctx.meta[URLS] = [str(url) for url in (value if isinstance(value, list) else [value])]
        elif name in params:
            ctx.default_map[name] = _as_typed(params[name], value, path, key)


def _as_typed(param: click.Parameter, value: Any, path: Path, key: str) -> Any:
    """The value as it would stand on the command line, so that it gets the same checks. Paths start at the file."""
    takes_many = param.multiple or param.nargs != 1
    if isinstance(value, dict) or (isinstance(value, list) and not takes_many):
        raise click.BadParameter(f"{path}: {key} takes a single value.")
    items = [str(item) for item in (value if isinstance(value, list) else [value])]
    if isinstance(param.type, click.Path):
        items = [str(path.parent / Path(item).expanduser()) for item in items]
    return items if takes_many else items[0]
