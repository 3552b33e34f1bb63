"""What data/languages.toml says of languages."""

import tomllib
from pathlib import Path

DATA = Path(__file__).with_name("data")

_FACTS = tomllib.loads((DATA / "languages.toml").read_text("utf-8"))
UNDIACRITISED: list[str] = _FACTS["undiacritised"]
OWN_SCRIPT = frozenset(_FACTS["own_script"].split())
COMMON_ENCODINGS = frozenset(_FACTS["common_encodings"].split())
DOMAINS: dict[str, str] = _FACTS["domains"]
LEGACY_ENCODINGS: dict[str, list[str]] = {
    name: encodings.split() for encodings, names in _FACTS["encodings"].items() for name in names.split()
}
_RARITY = {language: step for step, languages in enumerate(_FACTS["shares"]) for language in languages.split()}


def rarity(language: str) -> int:
    """How many times ten smaller its share of the web is than that of the large languages."""
    return _RARITY.get(language, len(_FACTS["shares"]))


def language_of(model_name: str) -> str:
    """`sr` for `sr-Latn`: a script subtag names only the model."""
    language, _, script = model_name.rpartition("-")
    return language if language and len(script) == 4 and script.isalpha() and script.istitle() else model_name
