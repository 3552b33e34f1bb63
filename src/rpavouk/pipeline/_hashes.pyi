def hash_paragraphs(paragraphs: list[str]) -> tuple[int, bytes]:
    """A hash of the whole text, which is stored, and a 32-bit hash of each paragraph.

    The paragraphs' hashes leave out digits, in which alone the pages of a calendar differ.
    """
