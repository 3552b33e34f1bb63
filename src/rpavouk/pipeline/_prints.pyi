from array import array

from rpavouk.document import Prints

def take_prints(tagged: bytes) -> Prints:
    """Hash the tokens of tagged text; attributes, spacing and sentence breaks make no difference."""

def hash_paragraphs(paragraphs: list[str]) -> tuple[int, bytes]:
    """A hash of the whole text, and four bytes for each paragraph.

    The latter leave out digits, in which alone the pages of a calendar differ.
    """

def remember(seen: array[int], hashes: memoryview, salt: int) -> bool:
    """Put the hashes into a table, over what was in their slots. True if any of them was not there."""

def count_units(tagged: bytes) -> tuple[int, int]:
    """The numbers of sentences and of tokens."""
