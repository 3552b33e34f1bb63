def count_tags(html: str) -> tuple[int, int]:
    """How many `<` a page has, and at most how many of its elements with short names are never closed."""
