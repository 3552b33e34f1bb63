from collections.abc import Sequence

from rpavouk.language.models import Scorer
from rpavouk.language.tuning import Tuning

class Judge:
    """The first three sequences have an item per model, the next two per language. Costs are in nats."""

    def __init__(
        self,
        scorer: Scorer,
        language_of: Sequence[int],
        model_priors: Sequence[float],
        limits: Sequence[float],
        priors: Sequence[float],
        entries: Sequence[float],
        tuning: Tuning,
    ) -> None: ...
    def judge(
        self, paragraphs: Sequence[str], hints: Sequence[tuple[int, float]]
    ) -> tuple[int, float, float, int, dict[int, float], list[int]]:
        """The closest language; its probability among the known ones; how badly it fits, in standard errors past
        the limit; the words seen in running text; the languages' shares; each paragraph's language, or -1."""
