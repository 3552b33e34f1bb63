from libc.stdint cimport uint32_t, uint64_t

# The kinds of characters, named as `rules.kind_of` names them. Those up to IDEOGRAPH make words.
cdef enum:
    LETTER, CAPITAL, DIGIT, UNSPACED, IDEOGRAPH
    SPACE, NEWLINE, STOP, QUESTION, EXCLAMATION, ELLIPSIS, COMMA, COLON, SEPARATOR, BRACKET, CURRENCY, SYMBOL

ctypedef struct Text:
    int width  # of a character, in bytes
    void *data
    Py_ssize_t at, end

ctypedef struct Word:
    Py_ssize_t start
    uint64_t key, stem  # hashes of its folded characters, and of the first few
    int length, capitals
    int first  # the kind of its first character
    uint32_t kinds  # a bit for each kind in it
    uint32_t gap  # a bit for each kind between it and the next word; none for the dot in 3.14 or the hyphen in e-mail

cdef Text open_text(str source) except *
cdef bint next_word(Text *text, Word *word) except -1
