def conllu(tagged: bytes, id_prefix: bytes, number: int) -> tuple[bytes, int]:
    """The sentences, numbered from `number`, and the next free number."""

def vertical(tagged: bytes, escaped: bool, max_token_bytes: int = 0) -> bytes:
    """A token or tag a line. Without `escaped`, only a token that would pass for a tag keeps its entities."""

def tei(tagged: bytes) -> bytes:
    """<p> elements, with white space between tokens only where the text had some."""

def lines(tagged: bytes, by_sentence: bool) -> bytes:
    """The running text, a paragraph or a sentence a line."""

def forms(tagged: bytes) -> list[bytes]:
    """The tokens, unescaped."""

def sentence_lengths(tagged: bytes) -> list[int]:
    """The number of tokens in each sentence."""
