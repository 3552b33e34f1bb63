"""What a site's robots.txt and tdmrep.json allow."""

import json
import math
import re
from collections.abc import Iterator

import webencodings
from protego import Protego

from rpavouk import addresses
from rpavouk.document import NO_AI_TRAINING, ROBOT_NAME, TDM_RESERVED
from rpavouk.pipeline.headers import refuses_ai_training
from rpavouk.store.tables.hosts import RobotsFiles

MAX_ROBOTS_BYTES = 500 * 1024  # RFC 9309, 2.5; the rest is not read
ROBOTS_LIFETIME = 24 * 3600

_LINE = re.compile(r"(?m)^[ \t]*([\w-]+)[ \t]*:[ \t]*([^#\n]*)")
_AGENT_LINE = re.compile(r"(?mi)^[ \t]*user[ -]?agent[ \t:]([^#\n]*)")
_RATE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)[ \t]*/[ \t]*(\d{1,9}(?:\.\d{1,9})?)?[ \t]*([smhd]?)", re.I)
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


class RobotsPolicy:
    def __init__(self, files: RobotsFiles, user_agent: str | None) -> None:
        self.fetch_time, self._robots_size = files.fetch_time, len(files.robots)
        self._name = robot_name(user_agent)
        text = _with_plain_name(_decoded(files.robots).replace("\r", "\n"), self._name)
        self._robots = Protego.parse(text) if text.strip() else None
        self.is_empty = not _AGENT_LINE.search(text)
        self.add_tdmrep(files.tdmrep)
        self.is_whole = files.is_whole
        lines = _our_lines(text, self._name)
        self._ai = sorted(_ai_rules(lines), key=lambda rule: (len(rule[0]), rule[1]), reverse=True)
        delay = (self._robots.crawl_delay(self._name) if self._robots else None) or 0.0
        self.crawl_delay = max([delay if math.isfinite(delay) else 0.0, 0.0, *_delays_of_rates(lines)])
        self.sitemaps = list(self._robots.sitemaps) if self._robots else []

    def add_tdmrep(self, tdmrep: bytes) -> None:
        self.is_whole, self.size = True, self._robots_size + len(tdmrep)
        self._tdm = list(_tdm_rules(tdmrep))

    def has_closed(self, served: str) -> bool:
        """Whether it forbids a page that the site has served before, by a rule for the whole site."""
        return not self.allows(served) and not self.allows(f"{addresses.origin(served)}/0-any-page")

    def allows(self, url: str) -> bool:
        return self._robots is None or self._robots.can_fetch(url, self._name)

    def labels(self, url: str) -> tuple[str, ...]:
        if not self._tdm and not self._ai:
            return ()
        path = url[len(addresses.origin(url)) :]
        found = {TDM_RESERVED: self._tdm, NO_AI_TRAINING: self._ai}
        return tuple(label for label, rules in found.items() if _first_match_refuses(rules, path))


def _first_match_refuses(rules: list[tuple[str, bool]], path: str) -> bool:
    return next((refuses for pattern, refuses in rules if matches(pattern, path)), False)


def robot_name(user_agent: str | None) -> str:
    """The name that robots.txt knows us by.

    It is `ukbot` for `UKbot/1.0` and for `Mozilla/5.0 (compatible; UKbot/1.0)`. Posing as a browser changes nothing.
    """
    name = re.split(r"[/;()]| v?\d", (user_agent or "").lower().rpartition("compatible;")[2])[0].strip()
    return name if name not in ("", "mozilla") else ROBOT_NAME


def _decoded(data: bytes) -> str:
    return webencodings.decode(data, "utf-8")[0]


def _with_plain_name(robots: str, name: str) -> str:
    """Webmasters paste our name from their logs, with its version and all, or list it with others."""
    named = re.compile(rf"""(?:^|[,;(])[ \t:"'*]{{0,20}}{re.escape(name)}(?![\w]|-[^\W\d])""", re.I)
    return _AGENT_LINE.sub(lambda line: f"User-agent: {name}" if named.search(line[1]) else line[0], robots)


def matches(pattern: str, path: str) -> bool:
    """Match a robots.txt pattern: a prefix, with `*` for anything and `$` for the end. It never backtracks."""
    first, *rest = pattern.removesuffix("$").split("*")
    if not path.startswith(first):
        return False
    at = len(first)
    for piece in rest:
        if (at := path.find(piece, at)) < 0:
            return False
        at += len(piece)
    return not pattern.endswith("$") or (path.endswith(rest[-1]) if rest else at == len(path))


def _tdm_rules(data: bytes) -> Iterator[tuple[str, bool]]:
    """Each pattern of a tdmrep.json and whether it reserves the rights, in the order of the file."""
    try:
        rules = json.loads(_decoded(data))
    except (ValueError, RecursionError):
        return
    for rule in rules if isinstance(rules, list) else [rules]:
        if isinstance(rule, dict) and isinstance(location := rule.get("location"), str):
            pattern = location if location.startswith(("/", "*")) else f"/{location}"
            yield addresses.escape_non_ascii(pattern), rule.get("tdm-reservation") in (1, "1")


def _our_lines(robots: str, name: str) -> list[tuple[str, str]]:
    """The fields that Protego does not keep in full, of the groups that name us or else of those for everyone."""
    lines: dict[str, list[tuple[str, str]]] = {}
    agents, in_header = ["*"], False
    for field, value in _LINE.findall(robots):
        if is_agent := field.lower() == "user-agent":
            agents = agents if in_header else []
            if (agent := value.strip().lower()) in (name, "*") and agent not in agents:
                agents.append(agent)
                lines.setdefault(agent, [])
        elif field.lower() in ("content-signal", "content-usage", "request-rate"):
            for agent in agents:
                lines.setdefault(agent, []).append((field.lower(), value))
        in_header = is_agent
    return lines.get(name, lines.get("*", []))


def _ai_rules(lines: list[tuple[str, str]]) -> Iterator[tuple[str, bool]]:
    for field, value in lines:
        if field != "request-rate" and "train" in value.lower():
            path = value.split()[0] if value.startswith("/") else "/"
            yield addresses.escape_non_ascii(path), refuses_ai_training(value)


def _delays_of_rates(lines: list[tuple[str, str]]) -> Iterator[float]:
    """The hours that may follow a rate have no agreed time zone, so each rate holds all day."""
    for field, value in lines:
        if field == "request-rate" and (rate := _RATE.match(value)) and float(rate[1]):
            yield float(rate[2] or 1) * _SECONDS[rate[3].lower()] / float(rate[1])
