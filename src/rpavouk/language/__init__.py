"""Recognising language and encoding, and training the models that do it."""

from rpavouk.language.recogniser import Judgement, Recogniser

__all__ = ["Judgement", "Recogniser"]
