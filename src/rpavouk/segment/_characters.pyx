"""Classes of characters, and normalising text."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport uint8_t, uint16_t, uint32_t

import unicodedata

from rpavouk.segment import alphabet

ctypedef fused unit:
    uint8_t
    uint16_t
    uint32_t

cdef uint32_t table[0x110000]  # filled as characters are met


cdef uint32_t *class_table() noexcept:
    return table


cdef uint32_t classify(Py_UCS4 code) except 0:
    cdef str character = chr(code), category = unicodedata.category(character)
    cdef uint32_t found = KNOWN
    if alphabet.INVISIBLE.match(character) or category == "Cs":
        found |= INVISIBLE
    elif character.isspace():
        found |= SPACE | ODD_SPACE * (code != 32)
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
    cdef Py_ssize_t size = len(text)
    cdef uint32_t seen = (
        survey(<uint8_t *>data, size) if kind == 1
        else survey(<uint16_t *>data, size) if kind == 2
        else survey(<uint32_t *>data, size)
    )
    if seen & (ODD_SPACE | INVISIBLE):
        text = tidy(kind, data, size)
    return compose(text) if seen & UNSTABLE else text


cdef uint32_t survey(const unit *codes, Py_ssize_t size) except? 0:
    """The union of the characters' classes. A space that is doubled or at an edge counts as odd."""
    cdef Py_ssize_t at
    cdef uint32_t seen = 0
    cdef unit doubled = size and (codes[0] == 32 or codes[size - 1] == 32)
    for at in range(size):
        seen |= table[codes[at]] if table[codes[at]] else classify(codes[at])
    for at in range(1, size):
        doubled |= (codes[at - 1] == 32) & (codes[at] == 32)
    return seen | ODD_SPACE * doubled


cpdef str compose(str text):
    # Sorting marks takes quadratic time. As in Unicode's stream-safe format, a joiner breaks up an absurd run.
    return unicodedata.normalize("NFC", text if len(text) < 1000 else limit_marks(text))


cdef str limit_marks(str text):
    cdef Py_ssize_t at, start = 0, run = 0
    cdef uint32_t code
    cdef list pieces = []
    for at in range(len(text)):
        code = <Py_UCS4>text[at]
        run = run + 1 if (table[code] if table[code] else classify(code)) & MARK else 0
        if run > 500:
            pieces.append(text[start:at])
            start, run = at, 1
    return "\u034f".join([*pieces, text[start:]]) if pieces else text


cdef str tidy(int kind, void *data, Py_ssize_t size):
    cdef uint32_t *kept = <uint32_t *>PyMem_Malloc(4 * size)
    cdef Py_ssize_t at, count = 0
    cdef uint32_t code, found
    cdef bint after_space = True
    if not kept:
        raise MemoryError
    try:
        for at in range(size):
            code = PyUnicode_READ(kind, data, at)
            found = table[code]
            if not found & INVISIBLE:  # the rest has no branch, since spaces come unpredictably
                kept[count] = 32 if found & SPACE else code
                count += (not after_space) | (not found & SPACE)
                after_space = (found & SPACE) != 0
        return PyUnicode_FromKindAndData(4, kept, count - (count and after_space))
    finally:
        PyMem_Free(kept)
