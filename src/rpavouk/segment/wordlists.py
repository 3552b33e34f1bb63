"""A language's switches and word lists: the written ones, the learnt ones and the user's."""

import functools
import tomllib
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rpavouk.errors import InputError
from rpavouk.segment._tokens import LISTS, NO_SWITCHES

DATA = Path(__file__).with_name("data")
LEARNT = DATA / "learnt.z"  # `#NAME` lines, each before that model's list
MAX_LIST_BYTES = 2**24
_KINDS = {"": LISTS["abbreviations"], "final": LISTS["final_abbreviations"], "opener": LISTS["openers"]}


class UserLists(NamedTuple):
    for_all: list[str]
    by_language: dict[str, list[str]]


def read_user_lists(paths: Sequence[Path]) -> UserLists:
    lists = UserLists([], defaultdict(list))
    for path in paths:
        if path.is_dir():
            for own in sorted(path.glob("*.abbr")):
                lists.by_language[_primary(own.stem)].append(_read(own))
        else:
            lists.for_all.append(_read(path))
    return lists


def _read(path: Path) -> str:
    if path.stat().st_size > MAX_LIST_BYTES:
        raise InputError(f"{path} is over {MAX_LIST_BYTES >> 20} MiB, too large for a list of abbreviations.")
    try:
        return unicodedata.normalize("NFC", path.read_text("utf-8-sig"))
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8. Save the list of abbreviations as UTF-8.") from None


def _primary(language: str) -> str:
    return language.lower().replace("_", "-").partition("-")[0]


def _entries(text: str) -> Iterator[tuple[str, int]]:
    """A line has an abbreviation, with or without its dot, and perhaps a kind."""
    for line in text.splitlines():
        if words := line.partition("#")[0].replace(",", " ").replace(";", " ").split():
            kind = words.pop().lower() if len(words) > 1 and words[-1].lower() in _KINDS else ""
            for word in words:
                # Some languages' rules split a.s. into its parts, and then the last one decides.
                for form in {word.rstrip("."), word.rstrip(".").rpartition(".")[2]}:
                    yield form, _KINDS[kind]


@functools.cache
def _written() -> dict[str, Any]:
    return tomllib.loads((DATA / "rules.toml").read_text("utf-8"))


@functools.cache
def _learnt() -> dict[str, str]:
    lists: defaultdict[str, str] = defaultdict(str)
    for section in zlib.decompress(LEARNT.read_bytes()).decode().split("#")[1:]:
        name, _, text = section.partition("\n")
        lists[_primary(name)] += text
    return lists


def rules_of(language: str, user: UserLists) -> tuple[dict[str, bool], dict[str, int]]:
    code, written = _primary(language), _written()
    switches = {name: code in written["on"].get(name, "").split() for name in NO_SWITCHES}
    switches |= {name: code not in languages.split() for name, languages in written["off"].items()}
    words: defaultdict[str, int] = defaultdict(int)
    for text in [_learnt().get(code, ""), *user.by_language.get(code, [])]:
        for word, kind in _entries(text):
            words[word.lower()] |= kind
    stated = [
        (word, LISTS[name])
        for own in (written["all"], written.get(code, {}))
        for name in own
        for word in own[name].split()
    ]
    for word, kind in [*stated, *(entry for text in user.for_all for entry in _entries(text))]:
        # What is stated outranks what was learnt.
        words[word.lower()] = words[word.lower()] & ~(_KINDS["final"] * (kind == _KINDS[""])) | kind
    return switches, words
