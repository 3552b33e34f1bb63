"""The main-content model's features, by name. _features.pxd lists them and says what each means."""

from collections.abc import Iterator

from rpavouk.readers.html import definitions
from rpavouk.readers.html.content._features import Features, layout

__all__ = ["COLUMNS", "FIRST_NAMES", "HEADINGS", "NAMES", "Features"]


def _named_columns(part: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, int]]:
    if isinstance(part, float):
        yield ".".join(path), int(part)
    elif isinstance(part, dict | list):
        for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _named_columns(inner, (*path, str(key)))
    else:
        raise TypeError(f"The feature {'.'.join(path)} in _features.pxd must be a float.")


COLUMNS = dict(_named_columns(layout()))  # where each feature is in a row of `Features.values`
NAMES = tuple(sorted(COLUMNS, key=COLUMNS.__getitem__))
FIRST_NAMES = tuple(name for name in NAMES if not name.startswith("context."))  # those that the first trees see
HEADINGS = frozenset(definitions.TAG_NUMBERS[f"h{level}"] for level in range(1, 7))  # as values of `markup.tag`
