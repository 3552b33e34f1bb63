from collections.abc import Sequence

from rpavouk.language.models.table import Table

def words_of(source: str) -> list[str]: ...

class Scorer:
    """Models are numbered through all tables. `expected` is float32, [model][length - 1][mean, deviation]."""

    width: int
    def __init__(self, tables: Sequence[Table], active: Sequence[bool], expected: memoryview[float]) -> None: ...
    def costs(self, source: str, model: int) -> list[float]: ...
