def words_of(source: str) -> list[str]:
    """The words of a text as the models see them: in lower case, and without those that look like code."""
