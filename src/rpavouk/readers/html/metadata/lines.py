"""The dates and names in a short paragraph, and what its words and its markup say of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata.dates import Days
from rpavouk.readers.html.metadata.names import read_names
from rpavouk.readers.html.metadata.tokens import Piece, Token, tokens_of
from rpavouk.readers.html.metadata.words import Label

_OF_DATES = (Label.PUBLISHED, Label.UPDATED, Label.EVENT)
_OF_AUTHORS = (Label.AUTHOR, Label.BY)
_OF_OTHER_THINGS = (Label.TOPIC, Label.CREDIT, Label.EVENT)
_LASTING = (Label.UPDATED, *_OF_OTHER_THINGS)  # these reach across unknown words
_SILENT = (Label.FILLER, Label.AND, Label.READING)


class Date(NamedTuple):
    days: Days
    label: Label | None  # one of _OF_DATES, by the words or else by the markup
    marks: int


@dataclass(slots=True)
class Line:
    places: range  # its paragraphs
    dates: list[Date] = field(default_factory=list)  # but for those inside a phrase
    author: str = ""  # the words or the markup call it so
    name: str = ""  # one that stands by itself, with nothing to say whose it is
    has_reading_time: bool = False
    others: int = 0  # how many words belong to none of these, nor to their labels
    strays: int = 0  # how many of those are not topics either
    open_label: Label | None = None  # if the line is only a label, which speaks of the next one


def read_line(places: range, pieces: list[Piece], label: Label | None) -> Line:
    """`label` is the one that the line before left open."""
    tokens, line = tokens_of(pieces), Line(places)
    index = phrase = 0  # `phrase` counts the unknown words since the last sign or tag
    while index < len(tokens):
        token = tokens[index]
        if (
            phrase
            and token.piece != tokens[index - 1].piece
            and (tokens[index - 1].marks != token.marks or label is Label.TOPIC)
        ):
            phrase = 0
        if token.days:
            _take_date(line, tokens, index, label, phrase)
            label, phrase = None, 0
        elif not token.label and not any(map(str.isalpha, token.text)):
            if token.text in ":：" and phrase and not label:
                label = Label.EVENT  # an unknown label is not one that we look for
            elif token.text in "|·•⋅/" or (token.text in "-–—" and label is not Label.UPDATED):
                label = None
            phrase *= token.text.isdigit()
        elif not phrase and (end := _take_names(line, tokens, index, label)):
            index, label = end - 1, None
        elif token.label:
            label = _next_label(label, token.label, phrase)
            line.others += token.label in _OF_OTHER_THINGS
            line.has_reading_time |= token.label is Label.READING
            phrase = 0 if label in _OF_AUTHORS else phrase
        else:
            line.others += 1
            line.strays += label is not Label.TOPIC and not token.marks & marks.TOPIC
            label, phrase = label if label in _LASTING else None, phrase + 1
        index += 1
    if not line.dates and line.others <= (label is Label.EVENT):
        line.open_label = label
    return line


def _next_label(label: Label | None, word: Label, phrase: int) -> Label | None:
    if word in _SILENT or (
        word in (Label.PUBLISHED, Label.WORK) and label in (Label.UPDATED, Label.EVENT) and not phrase
    ):
        return label
    if word is Label.CREDIT and label is Label.AUTHOR:  # "text and photo"
        return label
    if word is Label.BY:
        if label in _LASTING:
            return label if label is not Label.TOPIC or phrase else word
        return Label.AUTHOR if label in (Label.PUBLISHED, Label.AUTHOR, Label.WORK) else None if phrase else word
    return None if word is Label.AUTHOR and phrase else word


def _take_date(line: Line, tokens: list[Token], index: int, label: Label | None, phrase: int) -> None:
    token = tokens[index]
    if token.label or token.marks & marks.CLOCK:
        label = Label.EVENT
    elif label not in _OF_DATES:
        label = Label.PUBLISHED if token.marks & marks.PUBLISHED else None
        label = label or (Label.UPDATED if token.marks & marks.MODIFIED else None)
    # A word or two before it may be a place, as in "Ve Lhotě dne 3. 4. 2021".
    before = tokens[index - 1]
    ends_phrase = phrase > 2 or (phrase and (line.strays > phrase or (before.text.islower() and not before.label)))
    if not token.marks & marks.DATED and (
        _begins_phrase(tokens, index) or (ends_phrase and label is not Label.PUBLISHED)
    ):
        line.others += 1
        line.strays += 1
    else:
        line.dates.append(Date(token.days or {}, label, token.marks))


def _begins_phrase(tokens: list[Token], index: int) -> bool:
    """Whether a sentence goes on after this date and its time of day."""
    for at in range(index + 1, len(tokens)):
        token = tokens[at]
        if token.label is not Label.FILLER and not token.text[0].isdigit():
            is_field = token.piece != tokens[at - 1].piece and all(
                each.piece != token.piece for each in tokens[at + 1 : at + 2]
            )
            return token.text[0].islower() and not token.label and not token.marks & ~marks.DATED and not is_field
    return False


def _take_names(line: Line, tokens: list[Token], start: int, label: Label | None) -> int:
    """Give the line the names that begin here, if they may be its authors'. Returns where they end, or else 0."""
    first = tokens[start]
    is_marked, is_labelled = bool(first.marks & marks.AUTHOR), label in _OF_AUTHORS
    if line.author or label in _OF_OTHER_THINGS or first.label in _OF_AUTHORS:
        return 0
    if not is_labelled and not is_marked and (first.marks & marks.TOPIC or line.name or not first.text[0].isupper()):
        return 0
    if first.marks & marks.TOPIC and not is_labelled and first.marks & marks.LINK:
        return 0
    names, end = read_names(tokens, start)
    if not names:
        return 0
    is_alone = not line.others and end == len(tokens)
    has_date = any(token.days for token in tokens)
    if not has_date and not is_alone and _is_phrase(line, tokens, start, end, label):
        return 0
    if is_labelled or (is_marked and (not line.others or first.marks & marks.LINK)):
        line.author = names
    elif first.label is Label.FILLER and len(first.text) < 3:  # "V Praze dne"
        return 0
    elif " " in names or first.marks & marks.LINK:
        line.name = names
    else:
        return 0
    return end


def _is_phrase(line: Line, tokens: list[Token], start: int, end: int, label: Label | None) -> bool:
    """Such as "Von Berlin nach Paris", which only begins like a byline."""
    if tokens[start].marks & marks.AUTHOR and tokens[start].marks & marks.LINK:
        return False
    if tokens[start].text.islower() and tokens[start - 1].text not in ":：" and not tokens[start].marks & marks.LINK:
        return True
    if label is Label.BY and line.others:
        return True
    return (
        end < len(tokens)
        and tokens[end].text.islower()
        and "@" not in tokens[end].text
        and tokens[end].label in (*_SILENT, Label.BY)
        and tokens[end].piece == tokens[end - 1].piece
    )
