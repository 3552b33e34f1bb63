"""The options that `crawl` and `build` share."""

import math
import re
from pathlib import Path
from typing import Any

import click

from rpavouk.cli.config import read_config
from rpavouk.cli.grouping import F, group, option
from rpavouk.document import LEVELS


class Quantity(click.ParamType):  # type: ignore[type-arg]
    """A number with an optional unit, such as 90m or 2.5M."""

    def __init__(self, name: str, units: dict[str, int], *, whole: bool, may_be_zero: bool = False) -> None:
        self.name, self._units, self._whole, self._may_be_zero = name, units, whole, may_be_zero

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        match = re.fullmatch(r"(\d[\d_]*\.?\d*(?:e\d{1,2})?|\.\d+) *([a-z]?)", str(value).strip().lower())
        if match and (not match[2] or match[2] in self._units):
            number = float(match[1].replace("_", "")) * self._units.get(match[2], 1)
            is_whole = math.isclose(number, round(number), rel_tol=1e-12)
            if (number or self._may_be_zero) and (is_whole or not self._whole):
                return round(number) if self._whole else number
        example = "5000, 20k or 1.5M" if self._whole else "0.5, 30s, 90m, 12h or 30d"
        raise click.BadParameter(
            f"{value!r} is not a {'' if self._may_be_zero else 'positive '}number such as {example}."
        )


_TIME_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
COUNT = Quantity("N", {"k": 10**3, "m": 10**6, "g": 10**9}, whole=True)
DURATION = Quantity("S", _TIME_UNITS, whole=False)
PAUSE = Quantity("S", _TIME_UNITS, whole=False, may_be_zero=True)
FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

_GROUPS = [
    group(
        "Output",
        option(
            "-o",
            "--output",
            type=click.Path(path_type=Path, readable=False),
            default=".",
            metavar="DIR",
            help="The corpus folder.  [default: .]",
        ),
        option(
            "--lang-tags",
            type=click.Choice(LEVELS, case_sensitive=False),
            help="Add lang attributes down to this level.",
        ),
        option(
            "--config",
            type=FILE,
            is_eager=True,
            expose_value=False,
            callback=read_config,
            help="Read options from a TOML file.",
        ),
    ),
    group(
        "Languages",
        option(
            "--languages", multiple=True, metavar="cs,sk", help="The languages that you want. Others are stored too."
        ),
        option("--models", type=FOLDER, metavar="DIR", help="Use only the models in this folder."),
        option("--abbreviations", type=FILE, multiple=True, help="More abbreviations, one a line."),
    ),
    group(
        "Cleaning",
        option("--clean", is_flag=True, help="Turn on the next four."),
        option("--main-content/--no-main-content", default=None, help="Drop menus, footers and the site's template."),
        option(
            "--split-languages/--no-split-languages",
            default=None,
            help="Send each paragraph to its own language's file.",
        ),
        option("--dedup/--no-dedup", default=None, help="Drop near-duplicate documents and repeated paragraphs."),
        option("--drop-junk/--no-drop-junk", default=None, help="Drop code, keyword lists and mojibake beyond repair."),
        option("--mask-personal", is_flag=True, help="Replace e-mail addresses and telephone numbers."),
        option(
            "--keep-tdm-reserved",
            is_flag=True,
            help="For research bodies: keep and label pages whose mining rights are reserved.",
        ),
    ),
    group(
        "Limits",
        option("--max-pages", type=COUNT, help="Stop at this many stored pages, all runs together."),
        option("--max-tokens", type=COUNT, help="Stop at this many tokens in the wanted languages, such as 10M."),
        option("--max-time", type=DURATION, help="Stop this run after so long, such as 90m or 30d."),
    ),
    group(
        "Running",
        option("--workers", type=click.IntRange(1), metavar="N", help="Worker processes.  [default: one per core]"),
        option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler; `local` starts one here."),
        option(
            "--shards",
            type=click.IntRange(1, 4096),
            metavar="N",
            help="With --cluster: parts to divide the work into, fixed by the first run.",
        ),
        option("-q", "--quiet", is_flag=True, help="Print errors only."),
    ),
]


def corpus_options(function: F) -> F:
    for decorate in reversed(_GROUPS):
        function = decorate(function)
    return function


def models_here() -> Path | None:
    return Path() if any(Path().glob("*.frq")) else None
