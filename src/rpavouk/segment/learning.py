"""Learning a language's abbreviations, and the words that open its sentences, from plain text."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from rpavouk.segment.wordlists import LEARNT

# An abbreviation nearly always has a dot, and the sentence often goes on after it.
LONGEST_ABBREVIATION = 7  # letters
DOTTED_PER_PLAIN = 2
MIN_GOING_ON, GOING_ON_PER_ENDING = 2, 0.15
# A final one also ends sentences, and lines too.
ENDING_PER_GOING_ON, LINE_ENDS_PER_OTHER = 0.25, 0.1
# A title stands before names, so no lower case ever shows that the sentence goes on.
LONGEST_TITLE = 4
MIN_BEFORE_CAPITAL, BEFORE_CAPITAL_PER_OTHER = 5, 4
# An opener is capitalised after a sentence's end, but seldom elsewhere. One that may be an abbreviation needs more.
MAX_OPENERS = 400
MIN_OPENING, OPENING_PER_INSIDE = 3, 1.5
MIN_OPENING_IF_DOTTED, OPENING_PER_INSIDE_IF_DOTTED = 20, 3

_WORD = re.compile(
    r"""
    (?<![^\s("„“«»])                             # after a space, a bracket or a quotation mark
    (?P<word> [^\W\d_]+ (?:['’][^\W\d_]+)? )
    (?: (?P<dot>\.) (?= [,)] | [ ]+(?P<following>\S) | \s*$ ) )?
    """,
    re.MULTILINE | re.VERBOSE,
)


class _Counts:
    """How often each word, in lower case, stands in each context."""

    def __init__(self) -> None:
        self.plain: Counter[str] = Counter()  # without a dot
        self.going_on: Counter[str] = Counter()  # a dot, then lower case, a digit or a comma
        self.before_capital: Counter[str] = Counter()  # a dot, then anything else
        self.at_line_end: Counter[str] = Counter()  # a dot, then the line's end or a bracket
        self.opening: Counter[str] = Counter()  # capitalised after a sentence's end
        self.inside: Counter[str] = Counter()  # capitalised elsewhere

    def add(self, text: str) -> None:
        for match in _WORD.finditer(text):
            form, dot, following = match.groups()
            word = form.lower()
            if form[0].isupper():
                (self.opening if _opens_sentence(text, match.start()) else self.inside)[word] += 1
            if not dot:
                self.plain[word] += 1
            elif following is None:
                (self.going_on if text.startswith(",", match.end()) else self.at_line_end)[word] += 1
            else:
                (self.going_on if following.islower() or following.isdigit() else self.before_capital)[word] += 1

    def abbreviation_line(self, word: str) -> str:
        """The word's line in the list, or nothing if it is no abbreviation."""
        plain, going_on = self.plain[word], self.going_on[word]
        before_capital, at_line_end = self.before_capital[word], self.at_line_end[word]
        ending = before_capital + at_line_end
        if len(word) > LONGEST_ABBREVIATION or going_on + ending < DOTTED_PER_PLAIN * plain:
            return ""
        if going_on >= max(MIN_GOING_ON, GOING_ON_PER_ENDING * ending):
            ends_sentences = ending > ENDING_PER_GOING_ON * going_on
            ends_lines = at_line_end > LINE_ENDS_PER_OTHER * (going_on + before_capital)
            return f"{word}. final\n" if ends_sentences and ends_lines else f"{word}.\n"
        enough_for_title = max(MIN_BEFORE_CAPITAL, BEFORE_CAPITAL_PER_OTHER * (at_line_end + plain))
        return f"{word}.\n" if len(word) <= LONGEST_TITLE and before_capital >= enough_for_title else ""

    def is_opener(self, word: str) -> bool:
        opening, inside = self.opening[word], self.inside[word]
        if word in self.going_on:
            return opening >= max(MIN_OPENING_IF_DOTTED, OPENING_PER_INSIDE_IF_DOTTED * inside)
        return opening >= max(MIN_OPENING, OPENING_PER_INSIDE * inside)


def _opens_sentence(text: str, start: int) -> bool:
    before = text[max(start - 2, 0) : start].strip(" ")
    return not before or before[-1] in "\n.!?"


def learn_list(texts: Iterable[str]) -> str:
    """The contents of a LANGUAGE.abbr file: abbreviations, then openers."""
    counts = _Counts()
    for text in texts:
        counts.add(text)
    lines = [counts.abbreviation_line(word) for word in sorted(counts.going_on.keys() | counts.before_capital.keys())]
    openers = [word for word, _ in counts.opening.most_common() if counts.is_opener(word)]
    return "".join([*lines, *(f"{word} opener\n" for word in sorted(openers[:MAX_OPENERS]))])


def write_bundled(lists: Mapping[str, str], folder: Path) -> None:
    """Write the file that the package ships, from each model's list."""
    text = "".join(f"#{name}\n{own}" for name, own in lists.items())
    (folder / LEARNT.name).write_bytes(zlib.compress(text.encode(), zlib.Z_BEST_COMPRESSION))
