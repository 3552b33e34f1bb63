from collections.abc import Mapping, Sequence

from rpavouk.language.models import Scorer
from rpavouk.language.tuning import PassageTuning

class PassageClassifier:
    """Gives each paragraph of a document a language. Languages are numbered from 0, and costs are in nats.

    The mappings hold the scorer's active columns. `priors` and `entry_costs` have an item for each language.
    """

    def __init__(
        self,
        scorer: Scorer,
        tuning: PassageTuning,
        *,
        column_languages: Mapping[int, int],
        column_penalties: Mapping[int, float],
        column_allowances: Sequence[float],
        priors: Sequence[float],
        entry_costs: Sequence[float],
    ) -> None: ...
    def classify(
        self, paragraphs: Sequence[str], hints: Sequence[int]
    ) -> tuple[int, float, float, int, dict[int, float], list[int]]:
        """Classify a document, favouring the languages in `hints`. The result holds, in this order:

        - the main language
        - its probability among the languages that have a model
        - the z-score of its passages together, less the limit: above 0 they do not fit it
        - the number of words read in running text
        - each known language's share of the text
        - each paragraph's language, or -1 for unknown
        """
