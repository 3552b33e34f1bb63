from collections.abc import Callable, Iterable

from rpavouk.segment._tokens import Rules

WEIGHTS: int

class Splitter:
    # If set, it collects each doubtful place: its offset, whether it follows a stop, and its weights' numbers.
    examples: list[tuple[int, bool, list[int]]] | None
    def __init__(self, weights: memoryview, dictionary: Callable[[list[str]], Iterable[str]]) -> None:
        """`dictionary` splits runs of unspaced text into words, with a line feed between two runs."""
    def tagged(self, text: str, starts: list[int], rules: list[Rules], own: Rules, depth: int) -> bytes: ...
