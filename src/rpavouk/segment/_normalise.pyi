def normalise(text: str) -> str:
    """NFC, without invisible characters, and with one plain space for each run of white space inside."""

def compose(text: str) -> str:
    """NFC, in linear time."""
