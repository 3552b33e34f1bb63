from collections.abc import Mapping

LISTS: dict[str, int]  # each word list's bit
NO_SWITCHES: dict[str, bool]

class Rules:
    def __init__(self, language: str, switches: Mapping[str, bool], words: Mapping[str, int], attribute: bytes) -> None:
        """`words` gives the bits of the lists that hold each word; `attribute` is ` lang="xx"`."""
