"""Laying out models' weights as a table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rpavouk.errors import ModelError
from rpavouk.language.models.table import MAX_MODELS, NAT, Model, Table, padded

Keys = NDArray[np.uint64]
Floats = NDArray[np.float64]

_DENSE = 255
_DENSE_FROM = 24  # models that share an n-gram; from here on a row is faster, and not much larger
_ENTRIES_PER_BUCKET = 12


class Weights(NamedTuple):
    """Costs in nats."""

    ngram_keys: Keys
    ngram_weights: Floats
    word_keys: Keys = np.zeros(0, np.uint64)
    word_costs: Floats = np.zeros(0)


def pack(models: Sequence[tuple[Model, Weights]], order: int, of_bytes: bool, fingerprint: str = "") -> Table:
    if len(models) > MAX_MODELS:
        raise ModelError(f"a model folder can hold {MAX_MODELS} languages, and this one has {len(models)}.")
    width = padded(len(models))
    ngram_keys, ngram_values = _gather([(w.ngram_keys, w.ngram_weights) for _, w in models], -128, 127)
    word_keys, word_values = _gather([(w.word_keys, w.word_costs) for _, w in models], 0, 255)

    distinct, index, sharers = np.unique(ngram_keys, return_inverse=True, return_counts=True)
    is_dense = sharers >= _DENSE_FROM
    in_row = is_dense[index]
    rows = np.zeros((max(1, int(is_dense.sum())), width), np.uint8)
    rows[(np.cumsum(is_dense) - 1)[index[in_row]], ngram_values[in_row] >> 8] = ngram_values[in_row] & 0xFF
    numbers = np.arange(is_dense.sum(), dtype=np.uint32)
    pointers = np.stack([_DENSE << 8 | numbers >> 16, numbers & 0xFFFF], axis=1).ravel()

    # Pointers come last, so that the stable sort keeps each pair together behind any key with the same mark.
    keys = np.concatenate([ngram_keys[~in_row], word_keys, np.repeat(distinct[is_dense], 2)])
    values = np.concatenate([ngram_values[~in_row], word_values, pointers])
    bits = max(4, round(np.log2(len(keys) / _ENTRIES_PER_BUCKET + 1)))
    marks = keys >> np.uint64(48 - bits)
    ranks = np.argsort(marks, kind="stable")
    entries = ((marks[ranks] & np.uint64(0xFFFF)) << np.uint64(16)).astype(np.uint32) | values[ranks]
    offsets = np.searchsorted(marks[ranks] >> np.uint64(16), np.arange(2**bits + 1, dtype=np.uint64))
    views = (offsets.astype(np.uint32).data, entries.astype(np.uint32).data, rows.view(np.int8).ravel().data)
    return Table([model for model, _ in models], order, of_bytes, bits, fingerprint, *views)


def _gather(parts: Sequence[tuple[Keys, Floats]], low: int, high: int) -> tuple[Keys, NDArray[np.uint32]]:
    keys, values = [], []
    for number, (own_keys, costs) in enumerate(parts):
        quantised = np.clip(np.round(costs * NAT), low, high).astype(np.int64)
        keys.append(own_keys[quantised != 0])
        values.append((number << 8 | quantised[quantised != 0] & 0xFF).astype(np.uint32))
    return np.concatenate(keys), np.concatenate(values)
