"""Word boundaries in scripts without spaces, from ICU's dictionaries."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport uint32_t

from rpavouk.segment._characters cimport MARK, UNSPACED, WORD_START, Character, Position
from rpavouk.segment._rules cimport Rules

cdef enum:
    PIECE_CHARACTERS = 2000  # at a time; ICU's dictionaries take more than linear time
    LONGEST_SCRAP = 2  # characters

cdef object word_breaker = None


cdef int mark_word_starts(Paragraph paragraph) except -1:
    """Give WORD_START to each character where the dictionary starts a word. The paragraph must have UNSPACED ones."""
    cdef Rules rules = paragraph.rules_of(0)  # the dictionary sees the whole paragraph at once
    cdef list starts = []
    cdef str word, lines = unspaced_lines(paragraph, starts)
    cdef Py_ssize_t piece, length, length_before = 0, line = 0
    cdef Character *at = paragraph.characters + <Py_ssize_t>starts[0]
    for piece in range(0, len(lines), PIECE_CHARACTERS):
        for word in words_of(lines[piece : piece + PIECE_CHARACTERS]):
            if word == "\n":
                line += 1
                at = paragraph.characters + <Py_ssize_t>starts[line]
            elif at < paragraph.end:
                length = len(word)
                if not shreds_loan_word(at, length_before, length, rules):
                    at.classes |= WORD_START
                at, length_before = at + length, length
    return 0


cdef inline bint shreds_loan_word(Position at, Py_ssize_t length_before, Py_ssize_t length, Rules rules) noexcept:
    """Whether a boundary cuts a scrap off a loan word, as the dictionary does with those that it lacks."""
    return (
        min(length_before, length) <= LONGEST_SCRAP and rules.roles(at - 1).loan_letter and rules.roles(at).loan_letter
    )


cdef str unspaced_lines(Paragraph paragraph, list starts):
    """Each stretch of an unspaced script as a line, so that one call serves all. Their offsets go to `starts`."""
    cdef Position at = paragraph.characters
    cdef uint32_t *codes = <uint32_t *>PyMem_Malloc((paragraph.end - at) * sizeof(uint32_t))
    cdef Py_ssize_t count = 0
    if not codes:
        raise MemoryError
    try:
        while at < paragraph.end:
            if at.classes & UNSPACED:
                if starts:
                    codes[count] = c"\n"
                    count += 1
                starts.append(at - paragraph.characters)
                while at.classes & (UNSPACED | MARK):
                    codes[count] = at.code
                    at, count = at + 1, count + 1
            at += 1
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, codes, count)
    finally:
        PyMem_Free(codes)


cdef object words_of(str text):
    global word_breaker
    if word_breaker is None:
        from icu4py.breakers import WordBreaker  # 40 ms, which most languages can do without
        word_breaker = WordBreaker
    return word_breaker(text, "und")
