"""Where the names in a byline end."""

from rpavouk.readers.html.metadata._tokens cimport AND, BY, EVENT, FILLER, READING, WORK, Token, is_colon, is_lower

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata.words import MONTHS, WORDS

cdef enum:
    MAX_NAME_WORDS = 6
    MAX_ABBREVIATION = 4  # characters, as in "Ing."; a longer word's full stop ends a sentence

cdef int LINK = marks.LINK, AUTHORS_LINK = marks.AUTHOR | marks.LINK, KINDS = marks.AUTHOR | marks.TOPIC
cdef frozenset PARTICLES = frozenset(WORDS["names"]["particles"].split())
cdef frozenset JOBS = frozenset(WORDS["names"]["jobs"].split())
cdef frozenset BETWEEN_NAMES = frozenset([",", ";", *WORDS["labels"]["AND"].split()])


cdef Py_ssize_t names_end(list tokens, Py_ssize_t start) except -1:
    """Of the name or the list of names that begins here; `start` if there is none."""
    cdef Py_ssize_t end = start, at = start, stop = name_end(tokens, start)
    while stop > at and (at == start or is_further_name(tokens[start], tokens[at:stop])):
        end = at = stop
        while at < len(tokens) and (<Token>tokens[at]).text in BETWEEN_NAMES:
            at += 1
        if at > stop:
            stop = name_end(tokens, at)
    return end


cdef str names_text(list tokens, Py_ssize_t start, Py_ssize_t end):
    cdef str text = " ".join([(<Token>token).text for token in tokens[start:end]])
    text = text.replace(" ,", ",").replace(" ;", ",")
    return text.rstrip(".") if len((<Token>tokens[end - 1]).text) > MAX_ABBREVIATION else text


cdef bint is_further_name(Token first, list name) except -1:
    """And not the first author's job, employer or town."""
    cdef Token token = name[0]
    if (first.marks ^ token.marks) & KINDS:
        return False
    if first.marks & token.marks & LINK and first.piece != token.piece:
        return True
    return len(name) > 1 and token.first.isupper() and JOBS.isdisjoint([(<Token>each).text.lower() for each in name])


cdef Py_ssize_t name_end(list tokens, Py_ssize_t start) except -1:
    """`start` if no name stands here by itself."""
    cdef Py_ssize_t at, end = start
    cdef bint only_labels = True
    cdef Token token, first
    for at in range(start, len(tokens)):
        token, first = tokens[at], tokens[start]
        if token.piece != first.piece or not token.has_letter or not (token.first.isalpha() or token.first in "@\"„“'"):
            break
        if at > start and token.text in PARTICLES:
            continue
        # With a capital letter, some labels may be part of a name, as Sun, De, Min and Post are.
        if token.label and (not token.has_capital or token.label not in (FILLER, AND, BY, READING, WORK, EVENT)):
            break
        if at > start and token.marks & AUTHORS_LINK != AUTHORS_LINK and (token.first.islower() or is_lower(first)):
            if "@" in token.text:
                break
            return start  # a phrase goes on
        end, only_labels = at + 1, only_labels and token.label
    if only_labels or end - start > MAX_NAME_WORDS or (<Token>tokens[end - 1]).text.endswith(("?", "!", "…")):
        return start
    if end < len(tokens):  # it may be a label that we do not know, or a date without its year
        token = tokens[end]
        if is_colon(token) or (token.first.isdigit() and (<Token>tokens[end - 1]).text.lower() in MONTHS):
            return start
    return end
