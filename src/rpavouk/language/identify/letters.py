"""A second opinion for bare trigram models: are the text's letters as frequent as the language's?

A byte triple holds only one and a half Cyrillic letters, and a sum of costs cannot notice what is missing. Bulgarian
therefore passes for Russian, until one sees that it has no ы.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from rpavouk.language.models import words_of

LARGEST_ALPHABET = 70  # letters
ALPHABET_COVERAGE = 0.99  # of a text that they must make up
LATIN_ONE_IN = 3  # where fewer letters than one in so many are ASCII, those are in names and loans
SHARE_DIGITS = 5
SAMPLE_CHARACTERS = 3000
RARE = 5e-4  # any letter may turn up this often, in names
CHANCE = 60.0  # nats by which a text of any length may differ from its own language


def shares_of(words: Iterable[str]) -> dict[str, float] | None:
    """Each letter's share of the words; None if the script is no alphabet."""
    counts = Counter("".join(words))
    if sum(count for letter, count in counts.items() if letter.isascii()) < counts.total() / LATIN_ONE_IN:
        counts = Counter({letter: count for letter, count in counts.items() if not letter.isascii()})
    total, commonest = counts.total(), counts.most_common(LARGEST_ALPHABET)
    is_alphabet = sum(count for _, count in commonest) >= ALPHABET_COVERAGE * total
    return {letter: round(count / total, SHARE_DIGITS) for letter, count in commonest} if is_alphabet else None


def divergence(text: str, shares: Mapping[str, float]) -> float:
    """The Kullback-Leibler divergence of the text's letters from `shares`, in nats per letter.

    What chance explains is taken off, and words in other scripts do not count.
    """
    counts = Counter("".join([word for word in words_of(text[:SAMPLE_CHARACTERS]) if word[0] in shares]))
    total = counts.total()
    excess = sum([n * math.log(n / total / max(shares.get(letter, 0), RARE)) for letter, n in counts.items()])
    return (excess - CHANCE) / max(total, 1)
