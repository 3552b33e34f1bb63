from libc.stdint cimport uint32_t

cdef enum:
    # A character's classes. Those that Unicode does not give are under [classes] in data/characters.toml.
    KNOWN = 1 << 0  # set for every character, so that 0 means "not classified yet"
    LETTER = 1 << 1
    DIGIT = 1 << 2
    MARK = 1 << 3  # belongs to the character before it
    UPPER = 1 << 4
    LOWER = 1 << 5
    SPACE = 1 << 6
    ODD_SPACE = 1 << 7  # any but U+0020
    INVISIBLE = 1 << 8
    UNSTABLE = 1 << 9  # NFC may change it, or what is before it
    UNSPACED = 1 << 10  # a letter of a script that puts no spaces between words
    EMOJI = 1 << 11
    QUOTE = 1 << 12
    APOSTROPHE = 1 << 13
    OPENING_BRACKET = 1 << 14
    CLOSING_BRACKET = 1 << 15
    RAISED = 1 << 16  # a superscript digit or sign
    WORD_START = 1 << 17  # set in a paragraph, where the dictionary starts a word

    ALPHANUMERIC = LETTER | DIGIT
    IN_WORD = LETTER | DIGIT | MARK

    CODE_POINTS = 0x110000
    LAST_ASCII = 0x7F

cdef struct Character:
    uint32_t code, classes

# A character in a paragraph. `at + 1` and `at - 1` are its neighbours, and `end - start` is a length.
ctypedef const Character *Position

cdef const uint32_t *class_table() noexcept
cdef uint32_t classify(uint32_t code) except 0


cdef inline uint32_t classes_of(const uint32_t *table, uint32_t code) except 0:
    """A character's classes. `table` is class_table(), which a loop fetches once."""
    return table[code] if table[code] else classify(code)


cdef inline bint is_spaced_script(Position at, uint32_t classes) noexcept:
    """Whether the character has one of the classes, and is not left to the dictionary."""
    return at.classes & classes and not at.classes & UNSPACED


cdef inline Position skip(Position at, uint32_t classes) noexcept:
    """The end of a run of these classes. An unspaced script ends it too."""
    while is_spaced_script(at, classes):
        at += 1
    return at


cdef inline Position skip_repeats(Position start) noexcept:
    """The end of a run of one character, which must not be a space."""
    cdef Position at = start + 1
    while at.code == start.code:
        at += 1
    return at


cdef inline bint follows_space_or_parenthesis(Position at) noexcept:
    return (at - 1).code in (c" ", c"(")
