"""A pruned, interpolated n-gram model of spelling, in the additive form that models/table.py describes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rpavouk.language.fit.packing import Floats, Keys, Weights
from rpavouk.language.models.table import END, KEY_MULTIPLIER, KEY_SHIFT, START, UNSEEN_SYMBOL, WORD_SEED

Symbols = NDArray[np.uint32]
Indexes = NDArray[np.intp]

DISCOUNT = 0.9  # taken off each n-gram's count, and left to the shorter ones
LEAST_KEPT = 0.1  # of a count; counts may be fractions, smaller than the discount
CONTEXT_PSEUDO_COUNT = 0.5  # so that every context leaves something for what it has not seen


class _Level(NamedTuple):
    """The n-grams of one length."""

    keys: Keys
    counts: Floats
    context: Indexes  # in the level below: the n-gram without its last symbol
    shorter: Indexes  # and without its first


def _extend(keys: Keys, symbols: Symbols) -> Keys:
    mixed: Keys = (keys ^ symbols) * np.uint64(KEY_MULTIPLIER)
    mixed ^= mixed >> np.uint64(KEY_SHIFT)
    mixed *= np.uint64(KEY_MULTIPLIER)
    return mixed


def _hash(columns: Symbols) -> Keys:
    keys = np.zeros(len(columns), np.uint64)
    for column in columns.T:
        keys = _extend(keys, column)
    return keys


def word_keys(words: Sequence[str]) -> Keys:
    letters = np.array(words, np.str_).view(np.uint32).reshape(len(words), -1)
    keys = np.full(len(words), WORD_SEED, np.uint64)
    for column in letters.T:
        keys = np.where(column > 0, _extend(keys, column), keys)
    return keys


def spell(words: Sequence[str], weights: Floats, order: int) -> tuple[Symbols, Floats]:
    """One row for each symbol of each word: the symbol, last, behind its context, which is padded with zeros."""
    padding = "\0" * (order - 1)
    text = "".join([f"{padding}{chr(START)}{word}{chr(END)}" for word in words])
    rows = np.lib.stride_tricks.sliding_window_view(np.frombuffer(text.encode("utf-32-le"), np.uint32), order)
    rows = rows[rows[:, -1] > 0]
    return rows, np.repeat(weights, [len(word) + 2 for word in words]) * (rows[:, -1] != START)


def fit(rows: Symbols, counts: Floats, budget: int) -> Weights:
    """Fit at most `budget` weights to n-grams, a row each, and their counts.

    Every context must itself end some row, if only one with the count 0.
    """
    levels = _count(rows, counts)
    kept = _prune(levels, budget)
    probabilities, leftovers = _smooth(levels, kept)
    weights = []
    for n, level in enumerate(levels):
        backed_off = leftovers[n][level.context] * probabilities[n - 1][level.shorter] if n else np.exp(-UNSEEN_SYMBOL)
        as_context = leftovers[n + 1] if n + 1 < len(levels) else 1
        weights.append(-np.log(probabilities[n] / backed_off * as_context)[kept[n]])
    keys = [level.keys[keep] for level, keep in zip(levels, kept, strict=True)]
    return Weights(np.concatenate(keys), np.concatenate(weights))


def _prune(levels: Sequence[_Level], budget: int) -> list[NDArray[np.bool_]]:
    """Which n-grams to keep: those that add most to the likelihood of the text."""
    probabilities, _ = _smooth(levels, [np.ones(len(level.keys), bool) for level in levels])
    gains = [levels[0].counts * UNSEEN_SYMBOL]
    for level, own, below in zip(levels[1:], probabilities[1:], probabilities, strict=False):
        gains.append(np.maximum(level.counts - DISCOUNT, 0) * np.log(own / below[level.shorter]))
    for n in range(len(levels) - 1, 0, -1):  # what is kept needs its context kept
        np.maximum.at(gains[n - 1], levels[n].context, gains[n])
    ranked = np.sort(np.concatenate(gains))
    least = max(ranked[-budget], 0) if len(ranked) > budget else 0
    return [gain > least for gain in gains]


def _count(rows: Symbols, counts: Floats) -> list[_Level]:
    levels: list[_Level] = []
    for n in range(1, rows.shape[1] + 1):
        usable = rows[:, -n] > 0
        rows, counts = rows[usable], counts[usable]
        keys, first, index = np.unique(_hash(rows[:, -n:]), return_index=True, return_inverse=True)
        context = shorter = np.zeros(len(keys), np.intp)
        if levels:
            examples = rows[first, -n:]
            context = np.searchsorted(levels[-1].keys, _hash(examples[:, :-1]))
            shorter = np.searchsorted(levels[-1].keys, _hash(examples[:, 1:]))
        levels.append(_Level(keys, np.bincount(index, counts, len(keys)).astype(float), context, shorter))
    return levels


def _smooth(levels: Sequence[_Level], kept: Sequence[NDArray[np.bool_]]) -> tuple[list[Floats], list[Floats]]:
    """Each n-gram's probability, and the share that each context leaves to the level below."""
    probabilities: list[Floats] = []
    leftovers: list[Floats] = []
    for n, (level, keep) in enumerate(zip(levels, kept, strict=True)):
        contexts = len(levels[n - 1].keys) if n else 1
        totals = np.bincount(level.context, level.counts, contexts) + CONTEXT_PSEUDO_COUNT
        own = keep * np.maximum(level.counts - DISCOUNT, LEAST_KEPT * level.counts) / totals[level.context]
        leftovers.append(1 - np.bincount(level.context, own, contexts).astype(float))
        below = leftovers[n][level.context] * probabilities[n - 1][level.shorter] if n else np.exp(-UNSEEN_SYMBOL)
        probabilities.append(own + below)
    return probabilities, leftovers


def start_key() -> np.uint64:
    """The n-gram that every word has once, and so the place for a cost per word."""
    return np.uint64(_hash(np.array([[START]], np.uint32))[0])
