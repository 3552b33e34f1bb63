"""What a page tells machines in <meta>, <link> and JSON-LD."""

import html
import json
from typing import Any

from rpavouk.readers.html.parser import Outline

MAX_VALUE = 1000  # characters
MAX_SCRIPTS, MAX_SCRIPT_BYTES = 12, 200_000
MAX_AUTHORS = 20

_ARTICLE_TYPES = ("Article", "Posting", "Report", "Review", "Recipe", "HowTo", "Question", "Episode", "CreativeWork")
_WANTED_KEYS = (b'"datePublished"', b'"author"', b'"headline"', b'"license"', b'"dateCreated"')

Node = dict[str, Any]


class Statements:
    def __init__(self, outline: Outline) -> None:
        self.meta: dict[str, str] = {}  # the first value of each name; that of a <link> is under "rel:" and its kind
        self.language = ""
        self.base = ""
        for said in outline.statements:
            tag = said[""]
            if tag == "meta":
                name = said.get("property") or said.get("name") or said.get("itemprop") or said.get("http-equiv")
                if name and (value := said.get("content")):
                    self.meta.setdefault(name.lower(), value)
            elif tag == "link":
                if (kind := said.get("rel", "").lower()) in ("canonical", "license"):
                    self.meta.setdefault("rel:" + kind, said.get("href", ""))
            elif tag == "html":
                self.language = said.get("lang") or said.get("xml:lang") or ""
            elif tag == "base":
                self.base = self.base or said.get("href", "")
        self.language = (self.language or self.first("content-language", "og:locale")).lower().replace("_", "-")
        self._nodes = [node for script in outline.linked_data[:MAX_SCRIPTS] for node in _nodes_of(script)]
        self.article = self._typed(_ARTICLE_TYPES)
        self.page = self._typed(("Page",))

    def first(self, *names: str) -> str:
        for name in names:
            if name in self.meta and (value := self.meta[name][:MAX_VALUE].strip()):
                return value
        return ""

    def site_names(self) -> list[str]:
        return [self.first("og:site_name", "application-name"), text_of(self._typed(("WebSite",)).get("name"))]

    def names(self, value: Any) -> list[str]:
        """Of the people or bodies that a property of JSON-LD holds or refers to."""
        found = []
        for each in value[:MAX_AUTHORS] if isinstance(value, list) else [value]:
            if isinstance(each, dict) and "name" not in each and "@id" in each:
                each = next((node for node in self._nodes if node.get("@id") == each["@id"] and "name" in node), None)
            found.append(text_of(each.get("name") if isinstance(each, dict) else each))
        return list(filter(None, found))

    def _typed(self, endings: tuple[str, ...]) -> Node:
        for node in self._nodes:
            kinds = node.get("@type")
            for kind in kinds if isinstance(kinds, list) else [kinds]:
                if isinstance(kind, str) and kind.endswith(endings):
                    return node
        return {}


def text_of(value: Any) -> str:
    """Of a property of JSON-LD, which may hold anything."""
    if isinstance(value, list) and value:
        value = value[0]
    return html.unescape(value[:MAX_VALUE]).encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def _nodes_of(script: bytes) -> list[Node]:
    """The things that it describes. Those nested deeper are comments, teasers and pictures."""
    if len(script) > MAX_SCRIPT_BYTES or not any(key in script for key in _WANTED_KEYS):
        return []
    text = script.decode(errors="replace")
    start = min((at for bracket in "[{" if (at := text.find(bracket)) >= 0), default=0)
    try:
        nodes = _as_nodes(_DECODER.raw_decode(text, start)[0])
    except (ValueError, RecursionError):
        return []
    for key in ("@graph", "mainEntity"):
        nodes += [inner for node in nodes if key in node for inner in _as_nodes(node[key])]
    return nodes


def _as_nodes(value: Any) -> list[Node]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


_DECODER = json.JSONDecoder(strict=False)
