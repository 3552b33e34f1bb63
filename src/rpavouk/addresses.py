"""Web addresses: resolving links as browsers do, and the key under which an address counts as known."""

import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

import ada_url
from xxhash import xxh3_64_intdigest

from rpavouk.errors import InputError

MAX_ADDRESS_LENGTH = 4096
SCHEMES = ("http://", "https://", "ftp://", "file://")

_CREDENTIALS = re.compile(r"^([a-z]+://)([^/]*)@")
_ESCAPE = re.compile("%[0-9a-fA-F]{2}")
_NON_ASCII = re.compile("[^\0-\x7f]+")
_PATH_SESSION = re.compile(r";(?:jsessionid|phpsessid|sid|sessionid)=[^/;]*|/\((?:[A-Z]\([\w-]{16,}\))+\)", re.I)
_NOISE = re.compile(
    r"(?:utm_\w+|pk_campaign|mtm_\w+|fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl|_hs\w+"
    r"|phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=.*"
    # These names also number real things, such as a story or a sitting of parliament, but then with short values.
    r"|(?:sid|sess|sessid|session|session_?id)=[\w-]{16,}|s=[0-9a-f]{32}",
    re.I,
)


class Start(NamedTuple):
    url: str
    credentials: tuple[str, str] | None  # kept in memory only


def hash64(data: bytes | str) -> int:
    """A hash that fits SQLite's signed integers."""
    return xxh3_64_intdigest(data if isinstance(data, bytes) else data.encode(errors="replace")) - 2**63


def resolve(base: str, link: str, encoding: str = "utf-8") -> str | None:
    """The absolute address without fragment and password; None if it is invalid, too long or not fetchable."""
    if not link.isascii() and "?" in link and not encoding.startswith("utf"):
        path, _, query = link.partition("?")
        link = f"{path}?{escape_non_ascii(query, encoding)}"
    try:
        url = ada_url.join_url(base, link).partition("#")[0]
    except ValueError:
        return None
    if len(url) > MAX_ADDRESS_LENGTH or not url.startswith(SCHEMES):
        return None
    return _CREDENTIALS.sub(r"\1", url) if "@" in url else url


def escape_non_ascii(text: str, encoding: str = "utf-8") -> str:
    return _NON_ASCII.sub(lambda run: quote(run[0].encode(encoding, "xmlcharrefreplace")), text)


def parse_start(text: str) -> Start:
    """An address as people type it: the scheme may be missing, and a path names a local file or folder."""
    typed = text.strip().strip("<>\"'")
    if not re.match(r"(?i)[a-z][a-z0-9+.-]*://|file:|https?:", typed):
        if (typed.startswith(("/", ".", "~")) and not typed.startswith("//")) or _is_local(typed):
            typed = Path(os.path.realpath(os.path.expanduser(typed))).as_uri()  # noqa: PTH111 - these never raise
        elif not re.match(r"(?i)(mailto|javascript|data|tel):", typed):
            typed = f"http://{typed.lstrip('/')}"
    try:
        parsed = ada_url.URL(typed)
    except ValueError:
        parsed = None
    if parsed is None or not (url := resolve(parsed.href, parsed.href)):
        shown = re.sub(r"(?<=:)[^/].*(?=@)", "***", text.strip())
        raise InputError(f"{shown[:200]!r} is not an http, https, ftp or file address.")
    return Start(url, (unquote(parsed.username), unquote(parsed.password)) if parsed.username else None)


def _is_local(name: str) -> bool:
    """A folder with a dot in its name is more likely the copy of a site than what the user means."""
    try:
        return Path(name).is_file() or (Path(name).is_dir() and "." not in name and name not in ("", "localhost"))
    except OSError:
        return False


def key(url: str) -> int:
    """One number for all spellings of an address: `/a` and `/a/`, `%7e` and `~`, with and without session ids."""
    if "%" in url:
        url = _ESCAPE.sub(_plain_escape, url)
    path, _, query = url.partition("?")
    if ";" in path or "(" in path:
        path = _PATH_SESSION.sub("", path)
    if query:
        query = "&".join(pair for pair in query.split("&") if pair and not _NOISE.fullmatch(pair))
    return hash64(f"{path.removesuffix('/')}?{query}")


def _plain_escape(match: re.Match[str]) -> str:
    char = chr(int(match[0][1:], 16))
    return char if char.isascii() and (char.isalnum() or char in "-._~") else match[0].upper()


def origin(url: str) -> str:
    """`https://example.org:8080` of a resolved address."""
    end = url.find("/", url.find("://") + 3)
    return url if end < 0 else url[:end]


def hostname(url: str) -> str:
    """`example.org` or `::1`; empty for a local file."""
    host = origin(url).partition("://")[2]
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
