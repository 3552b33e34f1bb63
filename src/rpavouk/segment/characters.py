"""The named sets of characters in data/characters.toml."""

import functools
import tomllib
from pathlib import Path
from typing import Any

DATA = Path(__file__).with_name("data")


@functools.cache
def definitions() -> dict[str, Any]:
    return tomllib.loads((DATA / "characters.toml").read_text("utf-8"))


@functools.cache
def class_ranges(name: str) -> list[tuple[int, int]]:
    """The first and last code point of each range in a class."""
    return _ranges(definitions()["classes"][name])


def roles_of(code: str) -> dict[str, str]:
    """The characters that have each role in a language."""
    listed = definitions()["roles"] | definitions()["languages"].get(code, {})
    return {role: _spelt_out(items) for role, items in listed.items()}


@functools.cache
def _spelt_out(items: str) -> str:
    return "".join([chr(point) for first, last in _ranges(items) for point in range(first, last + 1)])


def _ranges(items: str) -> list[tuple[int, int]]:
    ends = [item.split("..") for item in items.split()]
    return [(_code_point(each[0]), _code_point(each[-1])) for each in ends]


def _code_point(character: str) -> int:
    return int(character[2:], 16) if character.startswith("U+") else ord(character)
