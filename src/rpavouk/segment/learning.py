"""Learning a language's abbreviations, and the words that open its sentences, from plain text."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from rpavouk.segment.wordlists import LEARNT

LONGEST = 7  # letters in an abbreviation
OPENERS = 400
_WORD = re.compile(r"(?<![^\s(\"„“«»])([^\W\d_]+(?:['’][^\W\d_]+)?)(?:(\.)(?=[,)]| +(\S)|\s*$))?", re.M)


def learn_list(texts: Iterable[str]) -> str:
    """The contents of a LANGUAGE.abbr file.

    An abbreviation nearly always has a dot, and the sentence often goes on after it. An opener is common in lower case
    and is capitalised after a sentence's end, but seldom elsewhere.
    """
    plain: Counter[str] = Counter()
    goes_on: Counter[str] = Counter()  # a dot, then lower case, a digit or a comma
    before_capital: Counter[str] = Counter()
    at_line_end: Counter[str] = Counter()
    opening: Counter[str] = Counter()
    inside: Counter[str] = Counter()  # capitalised inside a sentence
    for text in texts:
        for match in _WORD.finditer(text):
            word, dot, following = match[1].lower(), match[2], match[3]
            if match[1][0].isupper():
                before = text[max(match.start() - 2, 0) : match.start()].strip(" ")
                (opening if not before or before[-1] in "\n.!?" else inside)[word] += 1
            if not dot:
                plain[word] += 1
            elif following is None:
                (goes_on if text[match.end() : match.end() + 1] == "," else at_line_end)[word] += 1
            else:
                (goes_on if following.islower() or following.isdigit() else before_capital)[word] += 1
    lines = []
    for word in sorted(goes_on.keys() | before_capital.keys()):
        on, capital, end = goes_on[word], before_capital[word], at_line_end[word]
        if len(word) <= LONGEST and on + capital + end >= 2 * plain[word]:
            if on >= 2 and on >= 0.15 * (capital + end):
                lines.append(f"{word}.{' final' * (end + capital > 0.25 * on and end > 0.1 * (on + capital))}\n")
            elif len(word) <= 4 and capital >= 5 and capital >= 4 * (end + plain[word]):
                lines.append(f"{word}.\n")
    openers = [
        word
        for word, n in opening.most_common()
        if (n >= 3 and n >= 1.5 * inside[word] and word not in goes_on) or (n >= 20 and n >= 3 * inside[word])
    ]
    return "".join([*lines, *(f"{word} opener\n" for word in sorted(openers[:OPENERS]))])


def write_bundled(lists: Mapping[str, str], folder: Path) -> None:
    text = "".join(f"#{name}\n{own}" for name, own in lists.items())
    (folder / LEARNT.name).write_bytes(zlib.compress(text.encode(), 9))
