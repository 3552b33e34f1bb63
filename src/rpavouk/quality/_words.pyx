"""Cuts text in any script into words, each with the kinds of marks that follow it."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ

from rpavouk.mixing cimport mix

from rpavouk.quality import rules

cdef enum:
    ASCII_END = 128
    STEM = 5  # letters
    PIECE = 4  # Unspaced text is cut after one letter in so many, chosen by its code: equal words give equal pieces.

ctypedef struct Character:
    uint32_t folded, kind

cdef list KINDS = (
    "letter capital digit unspaced ideograph "
    "space newline stop question exclamation ellipsis comma colon separator bracket currency symbol"
).split()
cdef uint64_t FNV_PRIME = 0x100000001B3ULL
cdef Character characters[0x110000]  # filled as they are met


cdef inline const Character *character_at(const Text *text, Py_ssize_t at) except NULL:
    cdef uint32_t code = PyUnicode_READ(text.width, text.data, at) if at < text.end else c"\n"
    if not characters[code].folded:
        classify(code)
    return &characters[code]


cdef int classify(uint32_t code) except -1:
    characters[code].kind = KINDS.index(rules.kind_of(chr(code)))
    characters[code].folded = ord(rules.folded(chr(code))) or 1
    return 0


cdef Text open_text(str source) except *:
    cdef Text text = Text(PyUnicode_KIND(source), PyUnicode_DATA(source), 0, len(source))
    read_gap(&text)
    return text


cdef bint next_word(Text *text, Word *word) except -1:
    """False if there is none."""
    cdef Py_ssize_t at = text.at
    cdef const Character *character = character_at(text, at)
    cdef uint32_t first = character.kind, kinds = 0
    cdef uint64_t key = 0, stem = 0
    cdef int capitals = 0
    if at >= text.end:
        return False
    while True:
        key = (key ^ character.folded) * FNV_PRIME
        stem = key if at - text.at < STEM else stem
        kinds |= 1 << character.kind
        capitals += character.kind == CAPITAL
        at += 1
        if first >= UNSPACED and (first == IDEOGRAPH or character.folded % PIECE == 0):
            break
        character = character_at(text, at)
        if character.kind != UNSPACED if first == UNSPACED else character.kind >= UNSPACED:
            break
    word.start, word.length, word.key, word.stem = text.at, at - text.at, mix(key), stem
    word.first, word.kinds, word.capitals = first, kinds, capitals
    text.at = at
    word.gap = read_gap(text)
    if first == IDEOGRAPH and word.gap == 1 << SPACE and is_list_space(text, at):
        word.gap |= 1 << SEPARATOR
    return True


cdef bint is_list_space(const Text *text, Py_ssize_t at) except -1:
    """Running text has no space between ideographs. Quotation marks, which are of the same kind, do not count."""
    return character_at(text, at).folded in (c" ", 0x3000) and character_at(text, text.at).kind == IDEOGRAPH


cdef inline uint32_t read_gap(Text *text) except? 0xFFFFFFFF:
    cdef Py_ssize_t start = text.at, at = start
    cdef const Character *character = character_at(text, at)
    cdef uint32_t gap = 0, previous = 0
    while character.kind > IDEOGRAPH:
        gap |= 1 << (ELLIPSIS if character.folded == previous == c"." else character.kind)
        if at >= text.end:
            break
        previous = character.folded
        at += 1
        character = character_at(text, at)
    text.at = at
    if gap & (1 << ELLIPSIS):
        return gap & ~(1 << STOP)
    if at == start + 1 and previous < ASCII_END and character.kind <= DIGIT:
        return gap & ~(1 << STOP | 1 << SEPARATOR | (character.kind == DIGIT) << COMMA)
    return gap


def words_of(str source not None):
    cdef Text text = open_text(source)
    cdef Word word
    found = []
    while next_word(&text, &word):
        found.append(source[word.start:word.start + word.length])
    return found
