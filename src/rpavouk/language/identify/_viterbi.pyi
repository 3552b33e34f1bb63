from collections.abc import Sequence

from rpavouk.language.models import Scorer
from rpavouk.language.tuning import Tuning

class Pathfinder:
    def __init__(self, scorer: Scorer, tuning: Tuning) -> None: ...
    def prepare(self, entries: Sequence[float], stays: Sequence[float]) -> None:
        """Set each model's cost, in nats, of starting a run and of each word in it."""
    def find(self, source: str) -> list[tuple[int, int, int]]:
        """Each run's offset, model and number of words."""
