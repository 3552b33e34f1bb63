"""Encoding a text as its writer would have typed it in a legacy encoding."""

import unicodedata
from functools import cache

from rpavouk.language import facts


def encode_as_typed(text: str, codec: str) -> bytes:
    """Encode the text. Characters that the encoding lacks become their plain look-alikes, or go."""
    typed = {ord(character): _typed(character, codec) for character in set(text) if not character.isascii()}
    return text.translate(typed).encode(codec, "ignore")


@cache
def _typed(character: str, codec: str) -> str:
    if character.encode(codec, "ignore"):
        return character
    return facts.training().substitutes.get(character) or unicodedata.normalize("NFKD", character)
