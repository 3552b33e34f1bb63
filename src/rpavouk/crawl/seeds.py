"""Lists of start addresses, as people type them or save them from a spreadsheet."""

import re
from pathlib import Path

from rpavouk.errors import InputError
from rpavouk.fetch.links import Start, parse_start

_CELLS = re.compile(r"""[\s"<>]+|[,;](?=\s|"|$|[a-z]+://|www\.)|^[,;]+""", re.I)
_ADDRESS = re.compile(
    r"[a-z][a-z0-9+.-]*://|file:|[^:@]+:[^@]*@"
    r"|\.{0,2}/|(?:[\w-]+\.)+[\w-]{2,}(?:[:/?]|$)|[\d.]{7}|localhost\b|\[[\da-f]*:",
    re.I,
)
# A second column that has run into the host, or the end of a path that had a space in it.
_ODD_HOST = re.compile(r"(?:\w+://)?[^/@]*[,;][^/@]*(?:/|$)|[\w-]+\.(?:html?|php|aspx?|txt|pdf)$", re.I)
_HEADINGS = re.compile(r"(?:urls?|seeds?|address(?:es)?|links?|sites?)", re.I)


def read_seeds(path: Path) -> list[Start]:
    """Addresses separated by line ends or spaces. `#` starts a comment; a heading such as `url` is passed over."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8. Save it as UTF-8 and try again.") from None
    starts: list[Start] = []
    for number, line in enumerate(text.splitlines(), 1):
        content = re.sub(r"^\s*(?:[-*•]|\d+[.)])\s+|(?:^|\s)#.*", "", line)
        for cell in _CELLS.split(content):
            if not (cell := cell.strip(",;'")) or (not starts and _HEADINGS.fullmatch(cell)):
                continue
            try:
                if not _ADDRESS.match(cell) or _ODD_HOST.match(cell):
                    raise InputError(f"{cell[:80]!r} is not an address. Write one address a line, and notes after a #.")
                starts.append(parse_start(cell))
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
    if not starts:
        raise InputError(f"{path} holds no address.")
    return starts
