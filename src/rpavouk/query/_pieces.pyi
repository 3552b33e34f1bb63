from collections.abc import Callable

class Cutter:
    def __init__(self, kind_of: Callable[[str], int]) -> None:
        """`kind_of` says of a character: 1 it only separates, 2 it joins others of its kind, 3 it stands alone."""

    def cut(self, text: str) -> list[str]: ...
    def bounds(self, text: str) -> list[int]:
        """The start and the end of each piece, one after the other."""
