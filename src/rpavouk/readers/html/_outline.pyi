class Outline:
    title: str | None
    paragraphs: list[str]
    code: list[int]  # the paragraphs that stand in <pre>, <code> and their like
    links: list[str]  # as written, without fragments
    scripts: list[bytes]
    frameless: list[str]  # the HTML in <noframes>
    statements: list[dict[str, str]]  # the attributes of <html>, <meta> and so on, with the tag's name under ""

def read_outline(html: bytes, with_hints: bool) -> Outline: ...
