def words_of(source: str) -> list[str]:
    """Runs of letters and digits. Each ideograph is a word, and other scripts without spaces are cut into pieces."""
