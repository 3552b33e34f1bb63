"""Bringing text into the form that the tokeniser expects."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport (
    PyUnicode_1BYTE_KIND,
    PyUnicode_2BYTE_KIND,
    PyUnicode_4BYTE_KIND,
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_KIND,
    PyUnicode_READ,
)
from libc.stdint cimport uint8_t, uint16_t, uint32_t

import unicodedata

from rpavouk.segment._characters cimport INVISIBLE, MARK, ODD_SPACE, SPACE, UNSTABLE, class_table, classes_of

cdef enum:
    # NFC sorts a run of marks in quadratic time. As in Unicode's stream-safe format, a joiner breaks up an absurd run.
    MAX_MARKS = 500
    SHORT_TEXT = 1000  # a text under so many characters is quick whatever it holds

cdef str GRAPHEME_JOINER = "\u034f"

ctypedef fused CodeUnit:
    uint8_t
    uint16_t
    uint32_t


def normalise(str text not None):
    cdef uint32_t seen
    if PyUnicode_KIND(text) == PyUnicode_1BYTE_KIND:
        seen = classes_in(<uint8_t *>PyUnicode_DATA(text), len(text))
    elif PyUnicode_KIND(text) == PyUnicode_2BYTE_KIND:
        seen = classes_in(<uint16_t *>PyUnicode_DATA(text), len(text))
    else:
        seen = classes_in(<uint32_t *>PyUnicode_DATA(text), len(text))
    if seen & (ODD_SPACE | INVISIBLE):
        text = tidy(text)
    return compose(text) if seen & UNSTABLE else text


cpdef str compose(str text):
    return unicodedata.normalize("NFC", text if len(text) < SHORT_TEXT else limit_marks(text))


cdef uint32_t classes_in(const CodeUnit *codes, Py_ssize_t size) except? 0:
    """The union of the characters' classes. A space that is doubled or at an edge counts as odd."""
    cdef const uint32_t *table = class_table()
    cdef Py_ssize_t at
    cdef uint32_t seen = 0
    cdef CodeUnit spare_space = size and (codes[0] == c" " or codes[size - 1] == c" ")
    for at in range(size):
        seen |= classes_of(table, codes[at])
    for at in range(1, size):  # apart and without a branch, so that the compiler vectorises it
        spare_space |= (codes[at - 1] == c" ") & (codes[at] == c" ")
    return seen | ODD_SPACE if spare_space else seen


cdef str tidy(str text):
    """Drop invisible characters and fold white space. Every character must have been classified."""
    cdef const uint32_t *table = class_table()
    cdef int kind = PyUnicode_KIND(text)
    cdef void *data = PyUnicode_DATA(text)
    cdef Py_ssize_t at, size = len(text), count = 0
    cdef uint32_t *kept = <uint32_t *>PyMem_Malloc(size * sizeof(uint32_t))
    cdef uint32_t code
    cdef bint is_space, after_space = True
    if not kept:
        raise MemoryError
    try:
        for at in range(size):
            code = PyUnicode_READ(kind, data, at)
            if not table[code] & INVISIBLE:  # the rest has no branch, since spaces come unpredictably
                is_space = (table[code] & SPACE) != 0
                kept[count] = c" " if is_space else code
                count += not (is_space & after_space)
                after_space = is_space
        if count and after_space:
            count -= 1
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, kept, count)
    finally:
        PyMem_Free(kept)


cdef str limit_marks(str text):
    """Put a joiner after every MAX_MARKS marks in a row."""
    cdef const uint32_t *table = class_table()
    cdef Py_ssize_t at, start = 0, marks = 0
    cdef list pieces = []
    for at in range(len(text)):
        marks = marks + 1 if classes_of(table, <Py_UCS4>text[at]) & MARK else 0
        if marks > MAX_MARKS:
            pieces.append(text[start:at])
            start, marks = at, 1
    return GRAPHEME_JOINER.join([*pieces, text[start:]]) if pieces else text
