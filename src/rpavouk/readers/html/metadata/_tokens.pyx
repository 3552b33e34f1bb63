"""A short paragraph as words, signs and dates."""

cimport cython

from rpavouk.readers.html.metadata._letters cimport has_numbers

from rpavouk.readers.html.metadata import words
from rpavouk.readers.html.metadata.dates import find_dates, is_in_period, stated_day

cdef enum:
    MAX_ENDING = 3  # letters, as in "napsal(a)" and "Autor/in"

cdef dict LABELS = words.LABELS
cdef set SHORT_WEEKDAYS = words.SHORT_WEEKDAYS
cdef str TAG = "\x1f"  # white space to the patterns, so that a date may cross tags; no paragraph holds it


@cython.final
@cython.no_gc
cdef class Token:
    pass


cdef list tokens_of(list pieces):
    """`pieces` are those of `Survey.pieces`."""
    cdef str text = TAG.join([piece[0] for piece in pieces])
    cdef list dates = find_dates(text) if has_numbers(text) else [], tokens = []
    cdef Py_ssize_t at = 0, end, stop, size = len(text), taken = 0
    cdef Py_ssize_t date_start = dates[0][0] if dates else size
    cdef int number = 0
    cdef Token token
    while at < size:
        if at == date_start:
            label_weekday(tokens)
            end = dates[taken][1]
            token = date_token(dates[taken][2], pieces[number][2])
            token.label = EVENT if is_in_period(text, dates, taken) else NO_LABEL
            taken += 1
            date_start = dates[taken][0] if taken < len(dates) else size
        elif (<Py_UCS4>text[at]).isspace():
            number += text[at] == "\x1f"
            at += 1
            continue
        else:
            end = word_end(text, at, date_start)
            token = word_token(text[at:end])
            if token.has_letter and (stop := ending_end(text, end, date_start)) > end:
                token.text, end = text[at:stop], stop
        token.marks, token.piece = pieces[number][1], number
        tokens.append(token)
        if token.days:
            number += text.count(TAG, at, end)
        at = end
    return tokens if dates else with_stated_date(tokens, pieces)


cdef inline bint is_sign(Py_UCS4 letter) noexcept:
    return letter in ",:：;|·•⋅()[]–—»«/"


cdef Py_ssize_t word_end(str text, Py_ssize_t at, Py_ssize_t limit) except -1:
    if is_sign(text[at]):
        return at + 1
    while at < limit and not is_sign(text[at]) and not (<Py_UCS4>text[at]).isspace():
        at += 1
    return at


cdef Py_ssize_t ending_end(str text, Py_ssize_t start, Py_ssize_t limit) except -1:
    """Pass a word's other ending, as in "napsal(a)"."""
    cdef Py_ssize_t at = start + 1
    if start == limit or text[start] not in "(/":
        return start
    while at < limit and (<Py_UCS4>text[at]).isalpha():
        at += 1
    if not 0 < at - start - 1 <= MAX_ENDING:
        return start
    return at + (at < limit and text[at] == ")")


cdef Token word_token(str text):
    cdef Token token = Token.__new__(Token)
    cdef Py_UCS4 letter
    token.text, token.first = text, text[0]
    for letter in text:
        token.has_letter |= letter.isalpha()
        token.has_capital |= letter.isupper()
    if not token.first.isdigit():
        text = text.lower() if token.has_capital else text
        token.label = LABELS.get(text.rstrip(".") if text.endswith(".") else text, 0)
    return token


cdef Token date_token(dict days, str stated):
    """What the markup states chooses among a date's readings."""
    cdef Token token = Token.__new__(Token)
    day = stated_day(stated) if stated and len(days) > 1 else None
    token.text, token.first, token.days = "", 0, {"": day} if day in days.values() else days
    return token


cdef int label_weekday(list tokens) except -1:
    """If they end in an abbreviated one."""
    cdef bint has_comma = len(tokens) > 1 and (<Token>tokens[len(tokens) - 1]).first == ","
    cdef Token token = tokens[len(tokens) - 1 - has_comma] if tokens else None
    # "do" is Thursday, but also "until".
    if token is not None and token.text.lower().rstrip(".") in SHORT_WEEKDAYS:
        if len(token.text) > 2 or token.has_capital or has_comma:
            token.label = FILLER
    return 0


cdef list with_stated_date(list tokens, list pieces):
    """Put the day that the markup states in the place of "yesterday", or of a day without its year."""
    cdef Token token, date
    cdef int number
    for number in range(len(pieces)):
        if pieces[number][2] and (day := stated_day(pieces[number][2])):
            date = date_token({"": day}, "")
            date.marks, date.piece = pieces[number][1], number
            labels = [token for token in tokens if token.piece == number and token.label in (PUBLISHED, UPDATED)]
            before = [token for token in tokens if token.piece < number]
            return [*before, *labels, date, *[token for token in tokens if token.piece > number]]
    return tokens
