"""What the recogniser takes from a `.frq` file: its encoding, its bytes' costs, and a model of spelling."""

import random
import re
from collections import Counter, defaultdict
from itertools import accumulate

import numpy as np

from rpavouk.errors import ModelError
from rpavouk.language.fit import ngrams, word_model
from rpavouk.language.fit.packing import Weights
from rpavouk.language.identify import letters
from rpavouk.language.models import words_of
from rpavouk.language.models.frq import Counts
from rpavouk.language.train.substitutes import encode_as_typed

ORDER = 3
BUDGET = 60_000
SAMPLED_WORDS = 6000
# Lower case for ASCII letters, and a space for the rest of ASCII.
_FOLD = bytes(byte if byte > 127 else byte | 32 if chr(byte).isalpha() else 32 for byte in range(256))
_UTF8_PAIR = re.compile(rb"[\0-\x7f][\0-\x7f\xc2-\xf4]|[\x80-\xbf].|[\xc2-\xf4][\x80-\xbf]", re.S)


def looks_like_utf8(counts: Counts) -> bool:
    """True for pure ASCII too."""
    pairs = [(ngram, number) for ngram, number in counts.items() if len(ngram) == 2 and not ngram.isascii()]
    wrong = sum(n for pair, n in pairs if not _UTF8_PAIR.fullmatch(pair))
    return wrong <= 0.01 * sum(number for _, number in pairs)


def as_utf8(counts: Counts, codec: str) -> Counter[bytes]:
    """Each byte of the same text in lower-case UTF-8, behind as many of the two before it as are known."""
    events: Counter[bytes] = Counter()
    for ngram, number in counts.items():
        if len(ngram) < 3:
            continue
        if codec == "utf-8":
            events[ngram.translate(_FOLD)] += number
            continue
        # In a multi-byte encoding half of the triples start inside a character. They add only noise.
        text = (
            ngram.decode(codec, "ignore")
            if len(ngram.decode(codec, "replace")) == 3
            else ngram[:2].decode(codec, "ignore")
        )
        pieces = [c.lower().encode() if words_of(c) else b" " for c in text]
        data = b"".join(pieces)
        for end in range(len(data) - len(pieces[-1]), len(data)) if pieces else ():
            events[data[max(end - 2, 0) : end + 1]] += number
    return events


def fit(counts: Counts, codec: str) -> tuple[Weights, list[float], dict[str, float] | None]:
    """The weights, what words are expected to cost, and the letters' shares if they form an alphabet."""
    rows: Counter[tuple[int, ...]] = Counter()
    for data, number in as_utf8(counts, codec).items():
        _, space, context = data[:-1].rpartition(b" ")
        if context or data[-1] != 32:
            row = (0, 0, *[ngrams.START] * len(space), *context, ngrams.END if data[-1] == 32 else data[-1])[-3:]
            rows[row] += number
            rows.update({(0, *row[:2]): 0, (0, 0, row[0]): 0})
    if not rows:
        raise ModelError("its training text had no words.")
    weights = ngrams.fit(np.array(list(rows), np.uint32), np.array(list(rows.values()), float), BUDGET)
    words = _sample_words(rows)
    costs = word_model.costs_of(words, weights, ORDER, of_bytes=True)
    return weights, word_model.expectations(words, costs, np.ones(len(words))), letters.shares_of(words)


def _sample_words(rows: Counter[tuple[int, ...]]) -> list[str]:
    """A bare model has no text beside it, so words drawn from it show what its own language costs."""
    followers: defaultdict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
    for row, number in (+rows).items():
        for context in {row[:2], (0, row[1]), (0, 0)}:
            followers[context][row[2]] += number
    choices = {context: (list(c), list(accumulate(c.values()))) for context, c in followers.items()}
    generator, data, context = random.Random(0), bytearray(), (0, ngrams.START)
    for _ in range(SAMPLED_WORDS * 8):
        symbols, weights = choices.get(context) or choices.get((0, context[1])) or choices[0, 0]
        symbol = generator.choices(symbols, cum_weights=weights)[0]
        data.append(32 if symbol == ngrams.END else symbol)
        context = (0, ngrams.START) if symbol == ngrams.END else (context[1], symbol)
    return words_of(data.decode(errors="ignore")) or ["a"]


def from_characters(trigrams: dict[str, int], codec: str) -> Counts:
    """Byte n-grams from counts of each character with up to two characters after it."""
    counts: Counter[bytes] = Counter()
    encoded = {character: encode_as_typed(character, codec) for character in set("".join(trigrams))}
    for trigram, number in trigrams.items():
        data = b"".join([encoded[character] for character in trigram])
        for start in range(len(encoded[trigram[0]])):
            for end in range(start + 1, min(start + 3, len(data)) + 1):
                counts[data[start:end]] += number
    return counts
