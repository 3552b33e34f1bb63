from array import array

DEPTH: int

def predict(rows: memoryview[float], columns: bytes, thresholds: array[float], leaves: array[float]) -> list[float]:
    """The probability that the trees give each row. The caller sees to it that the rows have every one of `columns`."""
