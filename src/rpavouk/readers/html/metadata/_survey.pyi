from rpavouk.readers.html.parser import Outline

def key_of(text: str) -> str:
    """Its letters and digits, in lower case."""

class Survey:
    """Answers questions on the elements around a page's paragraphs, and reads only the elements that it needs."""

    paragraphs: list[str]

    def __init__(self, outline: Outline) -> None: ...
    def level(self, at: int) -> int:
        """Of the heading that the paragraph stands in; 0 if there is none."""
    def link(self, at: int) -> str | None:
        """The paragraph's address, if most of it is a link."""
    def is_text(self, at: int) -> bool:
        """Whether it is long, and mostly not a link."""
    def next_text(self, at: int) -> int:
        """The first paragraph from here on that `is_text`, or else the number of paragraphs."""
    def text_before(self, at: int) -> float:
        """The share of the page's running text that comes before it."""
    def link_count(self, at: int) -> int:
        """0 if its links lead only to places in the page."""
    def marks(self, at: int) -> int:
        """Of the elements that hold the paragraph and no other."""
    def setting(self, at: int, headline: int = -1) -> int:
        """The marks of the elements that hold it, but not the headline or, without one, most of the page's text."""
    def shared(self, one: int, other: int) -> tuple[int, int]:
        """The first paragraph of the innermost element that holds both, and the one after its last."""
    def last_text(self, headline: int) -> int:
        """Where the running text under this headline ends."""
    def titled(self, keys: list[str], max_length: int, limit: int) -> list[tuple[int, str]]:
        """With their keys: the high headings, what is marked as a title, and what is part of one of these keys."""
    def having(self, marks: int, start: int, stop: int) -> list[int]:
        """The paragraphs in this range that have or stand in a small element with one of these marks."""
    def has_numbers(self, at: int) -> bool:
        """Whether it has enough of them for a date."""
    def has_word(self, at: int, anywhere: frozenset[str], first: frozenset[str]) -> bool:
        """Among the first few words of the paragraph, or of a part that a bar, a dash or a bullet begins."""
    def pieces(self, at: int, headline: int) -> list[tuple[str, int, str]]:
        """The paragraph, cut at its tags: the text, the marks of the small elements around it, and their date."""
    def links_with(self, word: bytes, limit: int) -> list[tuple[str, int, int]]:
        """The links that mention it: the start tag, its paragraph or -1 if it has none, and the setting."""
