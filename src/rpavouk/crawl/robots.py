"""What a site's robots.txt and tdmrep.json allow."""

import json
import math
import re
from collections.abc import Iterator

from protego import Protego

from rpavouk import addresses
from rpavouk.document import NO_AI_TRAINING, ROBOT_NAME, TDM_RESERVED
from rpavouk.pipeline.headers import refuses_ai_training
from rpavouk.store.tables.hosts import RobotsFiles

MAX_ROBOTS_BYTES = 500 * 1024  # RFC 9309, 2.5; the rest is not read
ROBOTS_LIFETIME = 24 * 3600


class RobotsPolicy:
    def __init__(self, files: RobotsFiles, user_agent: str | None) -> None:
        self.fetch_time, self._robots_size = files.fetch_time, len(files.robots)
        text = files.robots.decode("utf-8-sig", "replace")
        self._robots = Protego.parse(text) if text.strip() else None
        self._name = robot_name(user_agent)
        self.add_tdmrep(files.tdmrep)
        self._ai = sorted(_ai_rules(text, self._name), key=lambda rule: (len(rule[0]), rule[1]), reverse=True)
        delay = (self._robots.crawl_delay(self._name) if self._robots else None) or 0.0
        self.crawl_delay = delay if math.isfinite(delay) and delay > 0 else 0.0
        self.sitemaps = list(self._robots.sitemaps) if self._robots else []

    def add_tdmrep(self, tdmrep: bytes | None) -> None:
        """None stands for a file that is still to be fetched."""
        self.is_whole = tdmrep is not None
        self.size = self._robots_size + len(tdmrep or b"")
        self._tdm = list(_tdm_rules(tdmrep or b""))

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
    name = re.split(r"[/;()]", (user_agent or "").lower().rpartition("compatible;")[2])[0].strip()
    return name if name not in ("", "mozilla") else ROBOT_NAME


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
        rules = json.loads(data.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        return
    for rule in rules if isinstance(rules, list) else [rules]:
        if isinstance(rule, dict) and isinstance(location := rule.get("location"), str):
            pattern = location if location.startswith(("/", "*")) else f"/{location}"
            yield addresses.escape_non_ascii(pattern), rule.get("tdm-reservation") in (1, "1")


def _ai_rules(robots: str, name: str) -> list[tuple[str, bool]]:
    """The `Content-Signal` and `Content-Usage` lines of the groups that name us, or else of those for everyone."""
    rules: dict[str, list[tuple[str, bool]]] = {}
    agents, in_header = ["*"], False
    for field, value in re.findall(r"(?m)^[ \t]*([\w-]+)[ \t]*:[ \t]*([^#\r\n]*)", robots.replace("\r", "\n")):
        if is_agent := field.lower() == "user-agent":
            agents = agents if in_header else []
            if (agent := value.strip().lower()) in (name, "*") and agent not in agents:
                agents.append(agent)
                rules.setdefault(agent, [])
        elif field.lower() in ("content-signal", "content-usage") and "train" in value.lower():
            path = value.split()[0] if value.startswith("/") else "/"
            for agent in agents:
                rules.setdefault(agent, []).append((addresses.escape_non_ascii(path), refuses_ai_training(value)))
        in_header = is_agent
    return rules.get(name, rules.get("*", []))
