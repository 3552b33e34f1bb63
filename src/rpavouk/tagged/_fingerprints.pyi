from rpavouk.document import Fingerprints

def fingerprints(tagged: bytes) -> Fingerprints:
    """Hash the tokens of tagged text; attributes, spacing and sentence breaks make no difference."""

def count_units(tagged: bytes) -> tuple[int, int]:
    """The numbers of sentences and of tokens."""

def count_words(tagged: bytes) -> int:
    """The number of tokens with a letter or digit."""
