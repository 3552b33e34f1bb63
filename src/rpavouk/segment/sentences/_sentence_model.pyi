WEIGHTS: int  # how many the model has

class SentenceModel:
    # If set, it collects each gap that the model is asked about: its offset, whether it follows a stop, and its slots.
    examples: list[tuple[int, bool, list[int]]] | None
    def __init__(self, weights: bytes) -> None:
        """A weight is a signed byte."""
