"""Where the names in a byline end."""

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata.tokens import Token
from rpavouk.readers.html.metadata.words import CONJUNCTIONS, MONTHS, WORDS, Label

MAX_NAME_WORDS = 6
MAX_ABBREVIATION = 4  # characters, as in "Ing."; a longer word's full stop ends a sentence

_PARTICLES, _JOBS = (frozenset(WORDS["names"][key].split()) for key in ("particles", "jobs"))
# With a capital letter these may be part of a name, as Sun, De, Min and Post are.
_ALSO_NAMES = (Label.FILLER, Label.AND, Label.BY, Label.READING, Label.WORK, Label.EVENT)


def read_names(tokens: list[Token], start: int) -> tuple[str, int]:
    """The name or the list of names that begins here, and where it ends."""
    end = at = start
    while (stop := _name_end(tokens, at)) > at and (at == start or _is_further_name(tokens[start], tokens[at:stop])):
        end = at = stop
        while at < len(tokens) and (tokens[at].text in ",;" or tokens[at].text in CONJUNCTIONS):
            at += 1
        if at == stop:
            break
    names = " ".join([token.text for token in tokens[start:end]]).replace(" ,", ",").replace(" ;", ",")
    return names.rstrip(".") if names and len(tokens[end - 1].text) > MAX_ABBREVIATION else names, end


def _is_further_name(first: Token, words: list[Token]) -> bool:
    """And not the first author's job, employer or town."""
    if (first.marks ^ words[0].marks) & (marks.AUTHOR | marks.TOPIC):
        return False
    if first.marks & words[0].marks & marks.LINK and first.piece != words[0].piece:
        return True
    return len(words) > 1 and words[0].text[0].isupper() and not any(word.text.lower() in _JOBS for word in words)


def _name_end(tokens: list[Token], start: int) -> int:
    """`start` if no name stands here by itself."""
    end = start
    for at in range(start, len(tokens)):
        token = tokens[at]
        text = token.text
        if token.piece != tokens[start].piece or not (text[0].isalpha() or (text[0] in "@\"„“'" and text[1:])):
            break
        if at > start and text in _PARTICLES:
            continue
        if token.label and (text.islower() or token.label not in _ALSO_NAMES):
            break
        if at > start and not token.marks & marks.LINK and (text[0].islower() or tokens[start].text.islower()):
            if "@" in text:
                break
            return start  # a phrase goes on
        end = at + 1
    if not 0 < end - start <= MAX_NAME_WORDS or tokens[end - 1].text[-1] in "?!…":
        return start
    after = tokens[end] if end < len(tokens) else None
    if after and after.text in ":：":  # a label that we do not know
        return start
    if after and after.text[0].isdigit() and tokens[end - 1].text.lower() in MONTHS:
        return start
    return start if all(token.label for token in tokens[start:end]) else end
