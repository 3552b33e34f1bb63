"""A pruned, interpolated n-gram model of spelling, in the additive form that table.py describes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rpavouk.language.fit.packing import Floats, Keys, Weights

Symbols = NDArray[np.uint32]
Indexes = NDArray[np.intp]

START, END = 1, 2
UNSEEN_SYMBOL = 14.0  # nats; these three are also in _words.pyx
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_WORD_SEED = 0x5851F42D4C957F2D
DISCOUNT = 0.9


class _Level(NamedTuple):
    keys: Keys
    counts: Floats
    context: Indexes  # in the level below: the n-gram without its last symbol
    shorter: Indexes  # and without its first


def _extend(keys: Keys, symbols: Symbols) -> Keys:
    mixed: Keys = (keys ^ symbols) * _MULTIPLIER
    mixed ^= mixed >> np.uint64(29)
    mixed *= _MULTIPLIER
    return mixed


def _hash(columns: Symbols) -> Keys:
    keys = np.zeros(len(columns), np.uint64)
    for column in columns.T:
        keys = _extend(keys, column)
    return keys


def word_keys(words: Sequence[str]) -> Keys:
    letters = np.array(words, np.str_).view(np.uint32).reshape(len(words), -1)
    keys = np.full(len(words), _WORD_SEED, np.uint64)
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
    """Every context must itself end some row, if only one with the count 0."""
    levels = _count(rows, counts)
    probabilities, _ = _smooth(levels, [np.ones(len(level.keys), bool) for level in levels])
    gains = [levels[0].counts * UNSEEN_SYMBOL]
    for level, own, below in zip(levels[1:], probabilities[1:], probabilities, strict=False):
        gains.append(np.maximum(level.counts - DISCOUNT, 0) * np.log(own / below[level.shorter]))
    for n in range(len(levels) - 1, 0, -1):  # what is kept needs its context kept
        np.maximum.at(gains[n - 1], levels[n].context, gains[n])
    ranked = np.sort(np.concatenate(gains))
    least = max(ranked[-budget], 0) if len(ranked) > budget else 0
    kept = [gain > least for gain in gains]
    probabilities, leftovers = _smooth(levels, kept)
    weights = []
    for n, level in enumerate(levels):
        backed_off = leftovers[n][level.context] * probabilities[n - 1][level.shorter] if n else np.exp(-UNSEEN_SYMBOL)
        as_context = leftovers[n + 1] if n + 1 < len(levels) else 1
        weights.append(-np.log(probabilities[n] / backed_off * as_context)[kept[n]])
    keys = [level.keys[keep] for level, keep in zip(levels, kept, strict=True)]
    return Weights(np.concatenate(keys), np.concatenate(weights))


def _count(rows: Symbols, counts: Floats) -> list[_Level]:
    levels: list[_Level] = []
    for n in range(1, rows.shape[1] + 1):
        usable = rows[:, -n] > 0
        rows, counts = rows[usable], counts[usable]
        keys, first, index = np.unique(_hash(rows[:, -n:]), return_index=True, return_inverse=True)
        context = shorter = np.zeros(len(keys), np.intp)
        if levels:
            examples = rows[first, -n:]
            context, shorter = (np.searchsorted(levels[-1].keys, _hash(c)) for c in (examples[:, :-1], examples[:, 1:]))
        levels.append(_Level(keys, np.bincount(index, counts, len(keys)).astype(float), context, shorter))
    return levels


def _smooth(levels: Sequence[_Level], kept: Sequence[NDArray[np.bool_]]) -> tuple[list[Floats], list[Floats]]:
    """Each n-gram's probability, and the share that each context leaves to the level below."""
    probabilities: list[Floats] = []
    leftovers: list[Floats] = []
    for n, (level, keep) in enumerate(zip(levels, kept, strict=True)):
        contexts = len(levels[n - 1].keys) if n else 1
        totals = np.bincount(level.context, level.counts, contexts) + 0.5
        own = keep * np.maximum(level.counts - DISCOUNT, 0.1 * level.counts) / totals[level.context]
        leftovers.append(1 - np.bincount(level.context, own, contexts).astype(float))
        below = leftovers[n][level.context] * probabilities[n - 1][level.shorter] if n else np.exp(-UNSEEN_SYMBOL)
        probabilities.append(own + below)
    return probabilities, leftovers


def start_key() -> np.uint64:
    """The n-gram that every word has once, and so the place for a cost per word."""
    return np.uint64(_hash(np.array([[START]], np.uint32))[0])
