"""The language of a document and of its paragraphs, and how sure that answer is."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rpavouk.language import facts
from rpavouk.language.identify import letters
from rpavouk.language.identify._passages import PassageClassifier
from rpavouk.language.models import ModelSet
from rpavouk.language.tuning import PassageTuning

UNKNOWN = -1  # in place of a language's number, as in the kernel
_MAX_EXPONENT = 50  # keeps exp() finite


class Recognition(NamedTuple):
    language: str | None  # None: unknown
    closest: str
    confidence: float  # the probability that the text is in `closest`
    enough_text: bool
    shares: dict[str, float]  # of the text, by known language
    paragraphs: list[str | None]


class Identifier:
    def __init__(self, models: ModelSet, tuning: PassageTuning) -> None:
        self._tuning = tuning
        self._classifier = new_classifier(models, tuning)
        self._languages = models.languages
        self._numbers = {language: number for number, language in enumerate(models.languages)}
        self._names: list[str | None] = [*models.languages, None]  # so that UNKNOWN gives None

        # A language with several models has several scripts, and so no one alphabet.
        spellings = [model for model in models.active.values() if not model.undiacritised]
        counts = Counter(model.language for model in spellings)
        self._alphabets = {
            model.language: model.letters for model in spellings if model.letters and counts[model.language] == 1
        }

    def identify(self, paragraphs: Sequence[str], hints: Sequence[str]) -> Recognition:
        """Identify a document. `hints` are languages that break ties, and may be ones without a model."""
        tuning = self._tuning
        hinted = [self._numbers[language] for language in hints if language in self._numbers] if hints else ()
        main, probability, z_over_limit, words, shares, numbers = self._classifier.classify(paragraphs, hinted)
        closest, known_share = self._languages[main], sum(shares.values())
        fit = 1 / (1 + math.exp(min(tuning.fit_slope * z_over_limit, _MAX_EXPONENT)))

        if known_share and closest in self._alphabets and self._has_wrong_letters(paragraphs, numbers, main):
            known_share -= shares.pop(main, 0)
            numbers = [UNKNOWN if number == main else number for number in numbers]
            fit = min(fit, tuning.wrong_letters_fit)
            if known_share >= tuning.known_share:
                closest = self._languages[max(shares, key=shares.__getitem__)]

        return Recognition(
            closest if known_share >= tuning.known_share else None,
            closest,
            round(probability * fit * min(1.0, known_share + tuning.free_unknown_share), 3),
            words >= tuning.enough_words,
            {self._languages[number]: share for number, share in shares.items()},
            [self._names[number] for number in numbers],
        )

    def _has_wrong_letters(self, paragraphs: Sequence[str], numbers: Sequence[int], main: int) -> bool:
        text = " ".join([paragraph for paragraph, number in zip(paragraphs, numbers, strict=True) if number == main])
        return letters.divergence(text, self._alphabets[self._languages[main]]) > self._tuning.letter_limit


def new_classifier(models: ModelSet, tuning: PassageTuning) -> PassageClassifier:
    """The kernel for these models. It knows each language by its place in `models.languages`."""
    numbers = {language: number for number, language in enumerate(models.languages)}
    entry_costs = [
        tuning.enter_lingua_franca
        if language in facts.LINGUA_FRANCAS
        else tuning.enter_other + tuning.prior_weight * models.language_priors[language]
        for language in models.languages
    ]
    return PassageClassifier(
        models.scorer,
        tuning,
        column_languages={column: numbers[model.language] for column, model in models.active.items()},
        column_penalties=models.penalties,
        column_allowances=[
            tuning.trigram_model_allowance if table.of_bytes else tuning.word_model_allowance
            for table in models.column_tables
        ],
        priors=[models.language_priors[language] for language in models.languages],
        entry_costs=entry_costs,
    )
