"""The dates and names in a short paragraph, and what its words and its markup say of them."""

cimport cython

from rpavouk.readers.html.metadata._names cimport names_end, names_text
from rpavouk.readers.html.metadata._tokens cimport (
    AND,
    AUTHOR,
    BY,
    CREDIT,
    EVENT,
    FILLER,
    NO_LABEL,
    PUBLISHED,
    READING,
    TOPIC,
    UPDATED,
    WORK,
    Token,
    is_colon,
    is_lower,
    tokens_of,
)

from rpavouk.readers.html.metadata import marks

cdef enum:
    MAX_PLACE_WORDS = 2  # before a date, as in "Ve Lhotě dne 3. 4. 2021"

cdef int IN_DATE = marks.DATED, IN_PUBLISHED = marks.PUBLISHED, IN_MODIFIED = marks.MODIFIED, IN_CLOCK = marks.CLOCK
cdef int IN_AUTHOR = marks.AUTHOR, IN_TOPIC = marks.TOPIC, IN_LINK = marks.LINK, IN_TITLE = marks.TITLE


@cython.final
cdef class Date:
    pass


@cython.final
cdef class Line:
    def __cinit__(self):
        self.dates, self.author, self.name = [], "", ""


cdef Line read_line(int start, int stop, list pieces, int label):
    """`label` is the one that the line before left open."""
    cdef list tokens = tokens_of(pieces)
    cdef Line line = Line()
    cdef Token token = None, before
    cdef Py_ssize_t at = 0, end
    cdef int phrase = 0  # the unknown words since the last sign or tag
    line.start, line.stop = start, stop
    while at < len(tokens):
        before, token = token, tokens[at]
        if phrase and token.piece != before.piece and (token.marks != before.marks or label == TOPIC):
            phrase = 0
        if token.days:
            take_date(line, tokens, at, label, phrase)
            label, phrase = NO_LABEL, 0
        elif not token.label and not token.has_letter:
            label, phrase = label_after_sign(label, token, phrase), phrase if token.first.isdigit() else 0
        elif not phrase and (end := take_names(line, tokens, at, label)):
            at, label = end - 1, NO_LABEL
        elif token.label:
            label = label_after_word(label, token.label, phrase)
            line.others += is_of_other_things(token.label)
            line.has_reading_time |= token.label == READING
            phrase = 0 if label in (AUTHOR, BY) else phrase
        else:
            line.others += 1
            line.strays += label != TOPIC and not token.marks & IN_TOPIC
            label, phrase = label if lasts(label) else NO_LABEL, phrase + 1
        at += 1
    if tokens and (token.label or is_colon(token)) and not line.dates and not line.name:
        line.open_label = label if line.others <= (label == EVENT) else NO_LABEL
    return line


# Labels

cdef inline bint is_of_other_things(int label) noexcept:
    return label in (TOPIC, CREDIT, EVENT)


cdef inline bint lasts(int label) noexcept:
    """Whether it reaches across unknown words."""
    return label == UPDATED or is_of_other_things(label)


cdef int label_after_sign(int label, Token sign, int phrase) noexcept:
    if is_colon(sign) and phrase and not label:
        return EVENT  # a label that we do not know is not one that we look for
    return NO_LABEL if sign.first in "|·•⋅/" or (sign.text in "-–—" and label != UPDATED) else label


cdef int label_after_word(int label, int word, int phrase) noexcept:
    if word in (FILLER, AND, READING) or (word == CREDIT and label == AUTHOR):  # "text and photo"
        return label
    if word in (PUBLISHED, WORK) and label in (UPDATED, EVENT) and not phrase:  # "update date"
        return label
    if word == BY and lasts(label):
        return BY if label == TOPIC and not phrase else label
    if word == BY and label in (PUBLISHED, AUTHOR, WORK):
        return AUTHOR
    return NO_LABEL if word in (BY, AUTHOR) and phrase else word


# Dates

cdef int take_date(Line line, list tokens, Py_ssize_t at, int label, int phrase) except -1:
    cdef Token token = tokens[at], before = tokens[max(at - 1, 0)]
    cdef Date date = Date()
    cdef bint ends_phrase = phrase and (
        phrase > MAX_PLACE_WORDS or line.strays > phrase or (is_lower(before) and not before.label)
    )
    if token.label or token.marks & IN_CLOCK:
        label = EVENT
    elif label not in (PUBLISHED, UPDATED, EVENT):
        label = PUBLISHED if token.marks & IN_PUBLISHED else UPDATED if token.marks & IN_MODIFIED else NO_LABEL
    if not token.marks & IN_DATE and (begins_phrase(tokens, at) or (ends_phrase and label != PUBLISHED)):
        line.others += 1
        line.strays += 1
    else:
        date.days, date.label, date.marks = token.days, label, token.marks
        line.dates.append(date)
    return 0


cdef bint begins_phrase(list tokens, Py_ssize_t date) except -1:
    """Whether a sentence goes on after this date and its time of day."""
    cdef Token token
    cdef Py_ssize_t at
    for at in range(date + 1, len(tokens)):
        token = tokens[at]
        if token.label != FILLER and not token.first.isdigit():
            if token.label or token.marks & ~IN_DATE or not token.first.islower():
                return False
            return is_in_piece(tokens, at - 1, token) or is_in_piece(tokens, at + 1, token)
    return False


cdef inline bint is_in_piece(list tokens, Py_ssize_t at, Token token) noexcept:
    return 0 <= at < len(tokens) and (<Token>tokens[at]).piece == token.piece


# Names

cdef Py_ssize_t take_names(Line line, list tokens, Py_ssize_t start, int label) except -1:
    """Give the line the names that begin here, if they may be its authors'. Returns where they end, or else 0."""
    cdef Token first = tokens[start]
    cdef bint is_marked = first.marks & IN_AUTHOR, is_link = first.marks & IN_LINK, is_labelled = label in (AUTHOR, BY)
    if line.author or is_of_other_things(label) or first.label in (AUTHOR, BY):
        return 0
    if not is_labelled and first.marks & IN_TOPIC and (is_link or not is_marked):
        return 0
    if not is_labelled and not is_marked and (line.name or first.marks & IN_TITLE or not first.first.isupper()):
        return 0
    cdef Py_ssize_t end = names_end(tokens, start)
    if end == start or is_phrase(line, tokens, start, end, label):
        return 0
    if is_labelled or (is_marked and (is_link or not line.others)):
        line.author = names_text(tokens, start, end)
    elif (is_link or end - start > 1) and not (first.label == FILLER and len(first.text) <= 2):  # not "V Praze"
        line.name = names_text(tokens, start, end)
    else:
        return 0
    return end


cdef bint is_phrase(Line line, list tokens, Py_ssize_t start, Py_ssize_t end, int label) except -1:
    """Such as "Von Berlin nach Paris", which only begins like a byline."""
    cdef Token token, first = tokens[start]
    cdef bint is_alone = end == len(tokens) and not line.others and not line.name
    if is_alone or (first.marks & IN_AUTHOR and first.marks & IN_LINK):
        return False
    for token in tokens:
        if token.days:
            return False
    if is_lower(first) and not first.marks & IN_LINK and not (start and is_colon(tokens[start - 1])):
        return True
    if label == BY and (line.others or line.name):
        return True
    token = tokens[min(end, len(tokens) - 1)]
    return is_in_piece(tokens, end, tokens[end - 1]) and is_lower(token) and token.label in (FILLER, AND, READING, BY)
