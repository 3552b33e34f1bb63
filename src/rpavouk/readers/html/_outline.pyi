class Outline:
    """What one pass over a page finds. It also keeps the elements, which only other kernels can see."""

    title: str | None
    paragraphs: list[str]
    code: list[int]  # the paragraphs that stand in <pre>, <code> and their like
    links: list[str]  # as written, without fragments
    scripts: list[bytes]
    frameless: list[str]  # the HTML in <noframes>
    statements: list[dict[str, str]]  # the attributes of <html>, <meta> and so on, with the tag's name under ""

def read_outline(html: bytes, with_hints: bool) -> Outline:
    """Read a page as the parser serialises it. Any other bytes are safe too, but give no useful outline."""
