"""Classes of characters, and normalising text."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport uint32_t

import unicodedata

from rpavouk.segment import alphabet

cdef uint32_t table[0x110000]  # filled as characters are met


cdef uint32_t *classes() noexcept:
    return table


cdef uint32_t classify(Py_UCS4 code) except 0:
    cdef str character = chr(code), category = unicodedata.category(character)
    cdef uint32_t found = KNOWN
    if alphabet.INVISIBLE.match(character) or category == "Cs":
        found |= INVISIBLE
    elif character.isspace():
        found |= SPACE
    elif category[0] == "M" or alphabet.EXTENDER.match(character):
        found |= MARK
    elif category[0] == "L" or category == "Nl":
        found |= LETTER | UPPER * character.isupper() | LOWER * character.islower()
        found |= UNSPACED * bool(alphabet.UNSPACED.match(character))
    elif category == "Nd":
        found |= DIGIT
    elif character in alphabet.QUOTES:
        found |= QUOTE
    else:
        found |= PICTURE * bool(alphabet.PICTURE.match(character))
        found |= STOP * (character in alphabet.STOPS) | (STOP | SURE_STOP) * (character in alphabet.SURE_STOPS)
        found |= OPENS * (category == "Ps" or character in "¿¡") | CLOSES * (category == "Pe")
    if category[0] == "M" or 0x1160 <= code <= 0x11FF or not unicodedata.is_normalized("NFC", character):
        found |= UNSTABLE
    table[<uint32_t>code] = found
    return found


def normalise(str text not None):
    cdef int kind = PyUnicode_KIND(text)
    cdef void *data = PyUnicode_DATA(text)
    cdef Py_ssize_t at, size = len(text)
    cdef uint32_t code, found, seen = 0
    cdef bint after_space = True, untidy = False
    for at in range(size):
        code = PyUnicode_READ(kind, data, at)
        found = table[code] if table[code] else classify(code)
        seen |= found
        untidy |= ((found & SPACE) != 0) & (after_space | (code != 32))
        after_space = (found & SPACE) != 0
    if size and (untidy or after_space or seen & INVISIBLE):
        text = tidy(kind, data, size)
    return compose(text) if seen & UNSTABLE else text


cdef str compose(str text):
    # Sorting marks takes quadratic time. As in Unicode's stream-safe format, a joiner breaks up an absurd run.
    return unicodedata.normalize("NFC", text if len(text) < 1000 else limit_marks(text))


cdef str limit_marks(str text):
    cdef Py_ssize_t at, start = 0, run = 0
    cdef list pieces = []
    for at in range(len(text)):
        run = run + 1 if table[<uint32_t><Py_UCS4>text[at]] & MARK else 0
        if run > 500:
            pieces.append(text[start:at])
            start, run = at, 1
    return "\u034f".join([*pieces, text[start:]]) if pieces else text


cdef str tidy(int kind, void *data, Py_ssize_t size):
    cdef uint32_t *kept = <uint32_t *>PyMem_Malloc(4 * size)
    cdef Py_ssize_t at, count = 0
    cdef uint32_t code
    if not kept:
        raise MemoryError
    try:
        for at in range(size):
            code = PyUnicode_READ(kind, data, at)
            if not table[code] & (SPACE | INVISIBLE):
                kept[count] = code
                count += 1
            elif table[code] & SPACE and count and kept[count - 1] != 32:
                kept[count] = 32
                count += 1
        return PyUnicode_FromKindAndData(4, kept, count - (count and kept[count - 1] == 32))
    finally:
        PyMem_Free(kept)
