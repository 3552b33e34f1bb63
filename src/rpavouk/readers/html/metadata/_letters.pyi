def key_of(text: str, limit: int = 400) -> str:
    """Its first letters and digits, in lower case."""
