from rpavouk.readers.html.parser import Outline

class Survey:
    """Answers questions on the elements around a page's paragraphs, and reads only the elements that it needs."""

    paragraphs: list[str]

    def __init__(self, outline: Outline) -> None: ...
    def level(self, at: int) -> int:
        """Of the heading that the paragraph stands in; 0 if there is none."""
    def link(self, at: int) -> str | None:
        """The paragraph's address, if most of it is a link to another page."""
    def link_count(self, at: int) -> int:
        """0 if its links lead only to places in the page."""
    def is_text(self, at: int) -> bool:
        """Whether it is running text: long, even without its links."""
    def next_text(self, at: int) -> int:
        """The first paragraph from here on that `is_text`, or else the number of paragraphs."""
    def text_before(self, at: int) -> float:
        """The share of the page's running text that comes before it."""
    def marks(self, at: int) -> int:
        """Of the elements that hold the paragraph and no other."""
    def setting(self, at: int, headline: int = -1) -> int:
        """The marks of the elements that hold it, but not the headline or, without one, most of the page's text."""
    def common_start(self, one: int, other: int) -> int:
        """The first paragraph of the innermost element that holds both."""
    def titled(self, keys: list[str], max_length: int, limit: int) -> dict[int, str]:
        """With their keys: the high headings, what is marked as a title, and what is a good part of one of these."""
