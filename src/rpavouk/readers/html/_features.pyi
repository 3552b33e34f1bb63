from collections.abc import Sequence

from rpavouk.readers.html._outline import Outline

FIRST_COUNT: int  # the columns that the first trees may use
COUNT: int
LINKED_COLUMN: int  # the share of the text that is in links
TAG_COLUMN: int  # the number of the tag that holds it

class Features:
    values: memoryview[float]
    def __init__(self, outline: Outline) -> None: ...
    def add_context(self, ratings: Sequence[float]) -> None: ...
    def rate(self, columns: bytes, thresholds: memoryview[float], leaves: memoryview[float]) -> list[float]: ...
