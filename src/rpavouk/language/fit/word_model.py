"""A language's word model: word frequencies that back off to character 5-grams."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from rpavouk.language.fit import ngrams
from rpavouk.language.fit.packing import Floats, Weights, pack
from rpavouk.language.models import Scorer
from rpavouk.language.models.table import MAX_LETTERS, NAT, Model
from rpavouk.language.models.word_file import Vocabulary

ORDER = 5
LIST_SHARE = 0.6  # of a word's probability that comes from a frequency list, where there is one
WORD_SHARE = 0.5  # of the budget of entries
COUNT_DISCOUNT = 0.7


def without_diacritics(vocabulary: Vocabulary) -> Vocabulary:
    marks = dict.fromkeys(range(0x300, 0x370)) | {ord("ł"): "l", ord("đ"): "d"}
    merged: defaultdict[str, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for word, (count, listed) in vocabulary.items():
        if plain := unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).translate(marks)):
            merged[plain] = (merged[plain][0] + count, merged[plain][1] + listed)
    return merged


def fit(vocabulary: Vocabulary, budget: int) -> tuple[Weights, list[float]]:
    """The weights, at most `budget` of them, and what words are expected to cost."""
    words = list(vocabulary)
    counts, listed = np.array(list(vocabulary.values()), float).T
    share = LIST_SHARE if listed.any() else 0.0
    from_list, total = 0.95 * share * listed / max(listed.sum(), 1), max(counts.sum(), 1)
    own = (1 - share) * np.maximum(counts - COUNT_DISCOUNT, 0) / total + from_list

    # Spelling is learnt mostly from word types, since it is the rare words that it has to explain.
    spelling = ngrams.fit(*ngrams.spell(words, np.maximum(counts, 1) ** 0.2, ORDER), round(budget * (1 - WORD_SHARE)))
    spelt = np.exp(-costs_of(words, spelling, ORDER, of_bytes=False))
    gains = own**0.8 * np.log1p(own / (0.2 * spelt + 1e-300))
    kept = np.zeros(len(words), bool)
    kept[np.argsort(-gains, kind="stable")[: budget - len(spelling.ngram_keys)]] = True
    leftover = max(1 - own[kept].sum(), 0.02)

    is_start = spelling.ngram_keys == ngrams.start_key()
    costs = -np.log(own + leftover * spelt + 1e-300)
    weights = Weights(
        spelling.ngram_keys,
        spelling.ngram_weights - is_start * np.log(leftover),
        ngrams.word_keys(words)[kept],
        costs[kept],
    )
    # Each token is costed as if it had not been in the text, which is how new text will fare.
    others = (1 - share) * np.maximum(counts - 1 - COUNT_DISCOUNT, 0) / total + from_list
    unseen = -np.log(kept * others + leftover * spelt ** np.where((counts > 1) | (listed > 0), 1, 1.06) + 1e-300)
    return weights, expectations(words, unseen, counts)


def costs_of(words: Sequence[str], weights: Weights, order: int, *, of_bytes: bool) -> Floats:
    model = Model("", "", False, [1, 1] * MAX_LETTERS, {})
    scorer = Scorer([pack([(model, weights)], order, of_bytes)], active={0})
    return np.array([sum(scorer.costs(word, 0)) for word in words])


def expectations(words: Sequence[str], costs: Floats, counts: Floats) -> list[float]:
    """Mean and standard deviation by word length. Rare lengths lean on a straight line through all."""
    lengths = np.array([min(len(word), MAX_LETTERS) for word in words])
    per_symbol = np.average(costs, weights=counts) / np.average(lengths + 1, weights=counts)
    result = []
    for length in range(1, MAX_LETTERS + 1):
        own = lengths == length
        weight = counts[own].sum() + 10
        mean = (counts[own] @ costs[own] + 10 * per_symbol * (length + 1)) / weight
        variance = (counts[own] @ (costs[own] - mean) ** 2 + 10 * (0.3 * mean) ** 2) / weight
        result += [round(NAT * mean), round(NAT * max(variance**0.5, 1))]
    return result
