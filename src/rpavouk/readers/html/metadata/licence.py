"""The Creative Commons licence of a page."""

import re
from collections.abc import Iterable

from rpavouk.readers.html.parser import Outline

_LICENCE = re.compile(r"creativecommons\.org/(?:licenses/(by(?:-n[cd]|-sa)*)|publicdomain/(zero|mark))/?(\d\.\d)?")


def licence_of(outline: Outline) -> str | None:
    declared = [said.get("href", "") for said in outline.statements if "license" in said.get("rel", "").lower()]
    return _only_licence(declared) or _only_licence(outline.links)


def _only_licence(links: Iterable[str]) -> str | None:
    """Links to several licences credit pictures or list choices, and say nothing of the page."""
    names = set()
    for link in links:
        if "creativecommons" in link and (match := _LICENCE.search(link)):
            kind = f"CC {match[1].upper()}" if match[1] else {"zero": "CC0", "mark": "Public Domain Mark"}[match[2]]
            names.add(f"{kind} {match[3] or ''}".strip())
    return names.pop() if len(names) == 1 else None
