from array import array
from collections.abc import Sequence

DEPTH: int

def predict(
    rows: memoryview[float],
    columns: bytes,
    thresholds: array[float],
    leaves: array[float],
    wanted: Sequence[int] | None = None,
    gives_up: bool = False,
) -> list[float]:
    """The probability that the trees give each row. The caller sees to it that the rows have every one of `columns`."""
