class Postings:
    @property
    def size(self) -> int:
        """The number of pieces added, which is the position of the next one."""

    def add(self, pieces: list[str]) -> None: ...
    def inverted(self) -> list[tuple[str, bytes]]:
        """Each distinct piece with its positions, as ascending 32-bit numbers."""

def narrowed(starts: bytes, positions: bytes, offset: int, present: bool) -> bytes:
    """`starts` has a byte per position, 1 where a match may start.

    Keep the starts that have one of `positions` at `offset` after them, or without `present` those that have none.
    """
