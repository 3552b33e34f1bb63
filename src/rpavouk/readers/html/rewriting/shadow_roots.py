"""Declarative shadow roots: templates that a browser shows in place of their parent's children.

The parser can attach them itself, but it hands out no closed root, and a few thousand nested ones crash it.
"""

from collections import defaultdict

from turbohtml import Document, Element, Node

_ROOTS = 'template[shadowrootmode="open" i], template[shadowrootmode="closed" i]'
_HOSTS = frozenset(
    ["article", "aside", "blockquote", "body", "div", "footer", "header", "main", "nav", "p", "section", "span"]
    + [f"h{level}" for level in range(1, 7)]
)  # and custom elements


def flatten(tree: Document) -> None:
    """Put the contents of each shadow root into its host, and the host's children into its slots."""
    slots: defaultdict[Element | None, list[Element]] = defaultdict(list)
    for slot in tree.select("slot"):
        slots[slot.closest("template")].append(slot)
    roots: dict[Element, Element] = {}
    for root in tree.select(_ROOTS):
        if isinstance(host := root.parent, Element) and (host.tag in _HOSTS or "-" in host.tag):
            roots.setdefault(host, root)
    for host, root in reversed(roots.items()):
        _fill(host, root, slots[root])


def _fill(host: Element, root: Element, slots: list[Element]) -> None:
    root.extract()
    by_slot: defaultdict[str, list[Node]] = defaultdict(list)
    for child in host.children:
        by_slot[(child.attr("slot") if isinstance(child, Element) else None) or ""].append(child)
    host.clear()
    for slot in slots:
        if children := by_slot.pop(slot.attr("name") or "", None):
            slot.clear()
            slot.extend(children)
    host.extend([child for contents in root.children for child in contents.children])
    unseen = Element("datalist")  # a child without a slot is not shown, but its links and its data count
    unseen.extend([child for children in by_slot.values() for child in children])
    host.append(unseen)
