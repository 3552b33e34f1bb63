"""What a model is: its files, the compiled table, and the cost of a word under it."""

from rpavouk.language.models._scorer import Scorer
from rpavouk.language.models._words import words_of

__all__ = ["Scorer", "words_of"]
