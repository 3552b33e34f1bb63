from array import array

def remember(seen: array[int], hashes: memoryview, salt: int) -> bool:
    """Put the hashes into a table, over what was in their slots. True if any of them was not there."""
