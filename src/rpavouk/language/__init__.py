"""Recognising language and encoding, and training the models that do it."""

from rpavouk.language.recogniser import Recogniser, Recognition

__all__ = ["Recogniser", "Recognition"]
