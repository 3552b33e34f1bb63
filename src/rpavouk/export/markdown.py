"""A document's text as Markdown, with GitHub's tables."""

from collections.abc import Sequence

from rpavouk import tagged
from rpavouk.document import ParagraphRole
from rpavouk.export.markdown_escapes import as_cell, as_emphasis, as_heading, as_paragraph
from rpavouk.tagged.roles import ROLE_NAMES, Block, blocks, heading_level

MAX_COLUMNS = 100  # a wider header would have readers pad every row to its width


def markdown_of(lines: bytes, roles: str | None) -> str:
    """`lines` are in the tagged format."""
    return "\n\n".join(map(_block, blocks(tagged.paragraph_texts(lines), roles)))


def _block(block: Block[str]) -> str:
    role, parts = block
    if level := heading_level(role):
        return f"{'#' * level} {as_heading(parts[0][0])}"
    if role == ParagraphRole.CAPTION:
        return as_emphasis(parts[0][0])
    if role == ParagraphRole.QUOTATION:
        return "\n>\n".join([f"> {as_paragraph(text)}" for [text] in parts])
    if role == ParagraphRole.ITEM:
        return "\n".join([_item("- ", part) for part in parts])
    if role == ParagraphRole.NUMBERED_ITEM:
        return "\n".join([_item(f"{number}. ", part) for number, part in enumerate(parts, 1)])
    if ROLE_NAMES[role] == "cell" and 1 < max(map(len, parts)) <= MAX_COLUMNS:
        return _table(parts)
    return "\n\n".join([as_paragraph(text) for part in parts for text in part])


def _item(mark: str, texts: Sequence[str]) -> str:
    return mark + f"\n{' ' * len(mark)}- ".join(map(as_paragraph, texts))


def _table(parts: Sequence[Sequence[str]]) -> str:
    """An empty cell is no paragraph, so nothing tells which cells a short row lacks."""
    rows = [list(map(as_cell, part)) for part in parts]
    width = max(map(len, rows))
    is_body_whole = all(len(row) in (1, width) for row in rows[1:])  # a lone cell is a title across the table
    if is_body_whole and len(rows[0]) == width - 1 > 1:  # the corner is the cell that is most often empty
        rows[0].insert(0, "")
    if not is_body_whole or len(rows[0]) < width:  # no header is better than values under the wrong one
        rows.insert(0, [""] * width)
    rows.insert(1, ["---"] * width)
    return "\n".join([f"| {' | '.join(row)} |" for row in rows])
