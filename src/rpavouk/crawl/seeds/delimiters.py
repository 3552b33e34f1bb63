"""Telling a table from a list whose addresses have commas in them."""

import csv
import itertools
import re
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from rpavouk.crawl.seeds.cells import Look, is_complete, is_label, look_of
from rpavouk.crawl.seeds.lists import is_comment, looks_like_address, words_of
from rpavouk.errors import InputError

SAMPLE_ROWS = 1000  # from which the delimiter and the columns are chosen
DECLARATION = re.compile(r'"?sep=([\t;,|])"?[\t;,|]*+$', re.I)  # Excel's

_DELIMITERS = "\t;,|"  # a tie goes to the first
_DATE = re.compile(r"\d{4}[-./]\d\d[-./]\d\d(?:T[\d:.+Z-]++)?|\d\d?[-./]\d\d?[-./]\d{4}")
_END_OF_ADDRESS = re.compile(r"=|%[\dA-F]{2}|/$|^[_+]|\.(?:s?html?|php|aspx?|jsp)\b")


class _Sign(Enum):
    """What the delimiters in a line say of it."""

    NONE = auto()  # it has none, or only between addresses
    INSIDE = auto()  # they are part of its address
    EITHER = auto()  # /art,12 and /?tags=a,b
    LIKELY_TABLE = auto()  # /a,news
    TABLE = auto()


def delimiter_of(path: Path, lines: Sequence[str]) -> str | None:
    """None for a plain list."""
    sample = list(itertools.islice((line for line in lines if line.strip() and not is_comment(line)), SAMPLE_ROWS))
    if sample and (declared := DECLARATION.match(sample[0])):
        return declared[1]
    if not (present := [each for each in _DELIMITERS if any(each in line for line in sample)]):
        return None
    first = next((at for at, line in enumerate(sample) if _has_address(line, present)), len(sample))
    above, body = sample[:first], sample[first:]
    for line, delimiter in itertools.product(reversed(above), present):
        cells = _cells(line, delimiter)
        if len(cells) > 1 and any(map(is_label, cells)) and 2 * sum(delimiter in row for row in body) >= len(body):
            return delimiter
    delimiter = max(present, key=lambda each: sum(_cuts_well(line, each) for line in body))
    signs = [_sign(line, delimiter) for line in body]
    doubtful = [line for line, sign in zip(body, signs, strict=True) if sign in (_Sign.EITHER, _Sign.LIKELY_TABLE)]
    if _Sign.TABLE in signs or (above and delimiter in above[-1] and doubtful):
        return delimiter
    is_named_so = path.suffix.lower() in (".csv", ".tsv")
    if 2 * len(doubtful) <= len(body) or (_Sign.INSIDE in signs and not is_named_so) or (above and is_label(above[-1])):
        return None
    if 2 * len({line.partition(delimiter)[0] for line in doubtful}) <= len(set(doubtful)):
        return None  # a table would not have most addresses twice
    is_even = len({line.count(delimiter) for line in body}) == 1
    if not is_named_so and not (is_even and len(doubtful) > 1):
        return None
    if is_even and (is_named_so or _Sign.EITHER not in signs):
        return delimiter
    raise InputError(
        f"{path}, line {lines.index(doubtful[0]) + 1}: cannot tell whether the {delimiter!r} in {doubtful[0][:80]!r} "
        f"begins a second column. If it does, add a first line `sep={delimiter}`; if not, a first line `url`."
    )


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))


def _has_address(line: str, delimiters: Sequence[str]) -> bool:
    return any(look_of(cell) for delimiter in delimiters for cell in _cells(line, delimiter))


def _cuts_well(line: str, delimiter: str) -> bool:
    """Whether it parts an address from the rest of its row, and leaves no other column on it."""
    if _sign(line, delimiter) in (_Sign.NONE, _Sign.INSIDE):
        return False
    address = max(_cells(line, delimiter), key=look_of)
    return all(_sign(address, other) != _Sign.TABLE for other in _DELIMITERS if other != delimiter)


def _sign(line: str, delimiter: str) -> _Sign:
    if delimiter not in line:
        return _Sign.NONE
    words, cells = words_of(line), _cells(line, delimiter)
    if not all(map(looks_like_address, words)):  # no list has such a line
        return _Sign.TABLE if len(cells) > 1 and any(map(look_of, cells)) else _Sign.NONE
    if joined := next((word for word in words if delimiter in word), None):
        return _sign_of_word(joined, delimiter) if len(cells) > 1 else _Sign.INSIDE
    return _Sign.TABLE if len({min(look_of(word), Look.HOST) for word in words}) > 1 else _Sign.NONE


def _sign_of_word(word: str, delimiter: str) -> _Sign:
    address, *rest = word.split(delimiter)
    if any(map(_END_OF_ADDRESS.search, rest)):
        return _Sign.INSIDE
    if "?" in address:
        is_value = "&" in rest[-1] or (address[-1].isdigit() and rest[0].isdigit())
        return _Sign.INSIDE if is_value else _Sign.EITHER
    if is_complete(address) or _DATE.fullmatch(rest[-1]):
        return _Sign.TABLE
    return _Sign.LIKELY_TABLE if any(map(str.isalpha, "".join(rest))) else _Sign.EITHER
