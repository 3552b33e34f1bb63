from collections.abc import Sequence

from rpavouk.markup._outline import Outline

FIRST_COUNT: int  # the columns that the first trees may use
COUNT: int

class Features:
    values: memoryview
    def __init__(self, outline: Outline) -> None: ...
    def add_context(self, ratings: Sequence[float]) -> None: ...
    def rate(self, columns: bytes, thresholds: memoryview[float], leaves: memoryview[float]) -> list[float]: ...
