"""The tables that give the main-content features their meaning, read from the TOML files in data/."""

import tomllib
from pathlib import Path

from rpavouk.readers.html import tags
from rpavouk.readers.html.tags import Role

DATA = Path(__file__).with_name("data")
MAX_HINTS = 64  # an element keeps its hints as the bits of one number

_HINTS = tomllib.loads((DATA / "hints.toml").read_text("utf-8"))
FEATURES = tomllib.loads((DATA / "features.toml").read_text("utf-8"))
CUES: dict[str, list[str]] = {
    kind: entries.split() for kind, entries in tomllib.loads((DATA / "cues.toml").read_text("utf-8"))["kinds"].items()
}
VISIBILITY = tomllib.loads((DATA / "visibility.toml").read_text("utf-8"))

TAG_NUMBERS = {tag: number for number, tag in enumerate(FEATURES["tags"]["numbered"].split(), 1)}

# The kinds of hint, in the order of their bits. A kind that goes by tag is written `<nav>`.
HINTS: list[str] = [*_HINTS["names"], *(f"<{kind}>" for kind in _HINTS["tags"])]
if len(HINTS) > MAX_HINTS:
    raise ValueError(f"{DATA / 'hints.toml'} has {len(HINTS)} kinds of hint. Merge some, to leave at most {MAX_HINTS}.")

HINT_BITS = {kind: 1 << bit for bit, kind in enumerate(HINTS)}
WORD_HINTS: dict[str, str] = {word: kind for kind, words in _HINTS["names"].items() for word in words.split()}
TAG_HINTS: dict[str, str] = {tag: f"<{kind}>" for kind, names in _HINTS["tags"].items() for tag in names.split()}
MIN_INNER_WORD: int = _HINTS["min_inner_word"]


def snapshot() -> dict[str, str | float]:
    """Every entry that the features' values depend on. Trees record it, to notice an edit made after their fit."""
    entries: dict[str, str | float] = {
        f"{table}.{key}": value for table in FEATURES if table != "tags" for key, value in FEATURES[table].items()
    }
    entries |= {f"number of <{tag}>": number for tag, number in TAG_NUMBERS.items()}
    entries |= {f"hint of <{tag}>": kind for tag, kind in TAG_HINTS.items()}
    entries |= {f"hint of the word {word}": kind for word, kind in WORD_HINTS.items()}
    entries |= {f"cue {cue}": kind for kind, cues in CUES.items() for cue in cues}
    entries["min_inner_word"] = MIN_INNER_WORD
    for role in (Role.EMPHASIS, Role.CODE, Role.FIELD):  # these have features of their own
        entries[f"Role.{role.name}"] = " ".join(sorted(tags.having(role)))
    return entries
