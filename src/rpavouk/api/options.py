"""The options of a crawl as keyword arguments, named like the command line's, and their checking."""

import dataclasses
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypedDict

from rpavouk.crawl.options import SCOPES, CrawlOptions, Scope
from rpavouk.document import LEVELS, Level
from rpavouk.errors import InputError
from rpavouk.pipeline.recipe import Recipe
from rpavouk.runner.job import Job

AnyPath = str | os.PathLike[str]
CLEAN_PARTS = ("main_content", "split_languages", "dedup", "drop_junk")
_ABOVE_ZERO = ("workers", "timeout", "connections", "max_pages", "max_tokens", "max_time", "max_pages_per_host")
_NOT_NEGATIVE = ("delay", "ip_delay", "tunnel", "max_depth")
_COMMA_LISTS = ("languages", "tlds", "skip_extensions")


class Options(TypedDict, total=False):
    models: AnyPath | None
    abbreviations: Iterable[AnyPath]
    languages: Iterable[str]
    lang_tags: Level | None
    clean: bool
    main_content: bool
    split_languages: bool
    dedup: bool
    drop_junk: bool
    mask_personal: bool
    keep_tdm_reserved: bool
    workers: int | None
    max_pages: int | None
    max_tokens: int | None
    max_time: float | None
    scope: Scope
    tlds: Iterable[str]
    include: Iterable[str]
    exclude: Iterable[str]
    skip_extensions: Iterable[str]
    max_depth: int | None
    max_pages_per_host: int | None
    tunnel: int
    steering: bool
    sitemaps: bool
    delay: float
    ip_delay: float | None
    timeout: float
    connections: int
    user_agent: str | None
    contact: str | None
    allow_private: bool
    warc: bool
    retry_failed: bool


def plan(output: AnyPath, options: Mapping[str, Any]) -> tuple[Job, CrawlOptions]:
    """An option that is None has its default."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown options: {', '.join(sorted(unknown))}")
    given = {name: _tidy(name, value) for name, value in options.items() if value is not None}
    if given.get("clean"):
        given = dict.fromkeys(CLEAN_PARTS, True) | given
    job = Job(Path(output), Recipe(**_fields(Recipe, given)), **_fields(Job, given))
    return job, CrawlOptions(**_fields(CrawlOptions, given))


def _fields(kind: type, given: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in dataclasses.fields(kind) if field.name in given}


def _tidy(name: str, value: Any) -> Any:
    if name in _ABOVE_ZERO + _NOT_NEGATIVE and not (
        math.isfinite(value) and (value > 0 or (value == 0 and name in _NOT_NEGATIVE))
    ):
        raise InputError(f"{name} must be a number {'above' if name in _ABOVE_ZERO else 'not below'} 0, not {value}.")
    choices = {"scope": SCOPES, "lang_tags": LEVELS}.get(name)
    if choices and value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    if name == "models":
        return Path(value)
    if name not in (*_COMMA_LISTS, "abbreviations", "include", "exclude"):
        return value
    items = [value] if isinstance(value, str | os.PathLike) else list(value)
    if name in _COMMA_LISTS:
        return tuple(",".join(map(str, items)).replace(",", " ").replace(";", " ").split())
    return tuple(map(Path, items) if name == "abbreviations" else items)
