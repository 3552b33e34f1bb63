"""What one line of a blocklist names."""

import ipaddress
import re

import ada_url

_COMMENT = re.compile(r"(?:^|\s)#|^!|^\[adblock")
_WRAPPED = re.compile(r"\|\|(?P<rule>[^^]+)\^?|\*?\.(?P<wildcard>.+)")
_ADDRESS = re.compile(r"(?:[a-z*]+:)?//(?:\*\.)?")
_HOST = re.compile(r"(\[[^]]+\]|[^\s:/\\?#@]+)(?::\d+)?(?P<path>[/?].*)?")
_DOMAIN = re.compile(r"(?:[a-z0-9_-]+\.)*[a-z][a-z0-9-]*")
# Every hosts file begins with these.
_OWN_MACHINE = re.compile(r"localhost(?:[46]?\.localdomain[46]?|[46])?|local|broadcasthost|ip6-\w+|0\.0\.0\.0")

HAS_PATH = "with a path, as only whole domains can be blocked"
NO_DOMAIN = "with something other than a domain"


class UnusableLine(Exception):
    """Its argument is HAS_PATH or NO_DOMAIN."""


def names_in(line: str) -> list[str]:
    """The domains and IP addresses, spelt as in a resolved address."""
    content = _COMMENT.split(line.replace("\ufeff", "").strip(), 1)[0]  # `cat` leaves byte order marks inside a file
    words = [word for cell in re.split(r"[\s,;]+", content) if (word := cell.strip("\"'"))]
    if len(words) > 1 and _ip(words[0]) and (words[1] == "0.0.0.0" or not _ip(words[1])):  # a line of a hosts file
        words = [word for word in words[1:] if not _OWN_MACHINE.fullmatch(word)]
    return list(map(_name, words))


def _name(word: str) -> str:
    if wrapped := _WRAPPED.fullmatch(word):
        word = wrapped["rule"] or wrapped["wildcard"]
    elif scheme := _ADDRESS.match(word):
        word = word[scheme.end() :]
    if ip := _ip(word):
        return ip
    if not (host := _HOST.fullmatch(word)):
        raise UnusableLine(NO_DOMAIN)
    # A word without a dot is more likely a heading than a whole top-level domain.
    name = _ip(host[1].strip("[]")) or _domain(host[1], may_be_top_level=bool(wrapped))
    if host["path"] not in (None, "/", "/*"):
        raise UnusableLine(HAS_PATH)
    return name


def _domain(typed: str, *, may_be_top_level: bool) -> str:
    try:
        name = (typed if typed.isascii() else ada_url.URL(f"http://{typed}").hostname).rstrip(".")
    except ValueError:
        raise UnusableLine(NO_DOMAIN) from None
    if not _DOMAIN.fullmatch(name) or not ("." in name or may_be_top_level or name == "localhost"):
        raise UnusableLine(NO_DOMAIN)
    return name


def _ip(word: str) -> str | None:
    if ":" not in word and not word[-1:].isdigit():  # this spares most words two exceptions
        return None
    try:
        ip = ipaddress.ip_address(word.partition("%")[0])
    except ValueError:
        return None
    return str(ip) if ip.version == 4 else ada_url.URL(f"http://[{ip}]").hostname.strip("[]")
