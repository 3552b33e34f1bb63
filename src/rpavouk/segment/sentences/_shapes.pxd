"""What the sentence rules and the sentence model ask about a token."""

from rpavouk.segment._characters cimport DIGIT, LOWER, QUOTE, UPPER, skip
from rpavouk.segment._paragraph cimport ADDRESS, DOTTED_WORD, EDGE, NUMBER, PUNCTUATION, WORD, Token

cdef enum:
    # Shapes. That of other punctuation is its character. The sentence model was fitted with these values.
    NO_SHAPE = 0  # beyond the paragraph
    LOWER_CASE = 1  # or a script without capitals
    CAPITALISED = 2
    ALL_CAPITALS = 3
    INITIAL = 4  # a single capital
    LOWER_CASE_LETTER = 5
    SHORT_NUMBER = 6
    LONG_NUMBER = 7
    COMPOUND_NUMBER = 8  # 3.14
    DOTTED_SHAPE = 12
    ADDRESS_SHAPE = 13
    EMOTICON_SHAPE = 15
    ANY_QUOTE = 0x22  # "
    ANY_DASH = 0x2D  # -
    DOT = 0x2E
    ELLIPSIS = 0x2026

cdef enum:
    SHORT_NUMBER_DIGITS = 2  # at most: a day, or an item of a list


cdef inline Py_ssize_t length(const Token *token) noexcept:
    return token.end - token.first


cdef inline bint starts_with(const Token *token, int classes) noexcept:
    return (token.first.classes & classes) != 0


cdef inline bint is_dot(const Token *token) noexcept:
    return token.first.code == c"." and length(token) == 1


cdef inline bint is_stop(const Token *token) noexcept:
    return token.roles.stop or token.roles.sure_stop


cdef inline int shape(const Token *token) noexcept:
    if token.kind == WORD:
        return word_shape(token)
    if token.kind == PUNCTUATION:
        return ANY_QUOTE if starts_with(token, QUOTE) else ANY_DASH if token.roles.dash else token.first.code
    if token.kind == NUMBER:
        return number_shape(token)
    if token.kind == EDGE:
        return NO_SHAPE
    return DOTTED_SHAPE if token.kind == DOTTED_WORD else ADDRESS_SHAPE if token.kind == ADDRESS else EMOTICON_SHAPE


cdef inline int word_shape(const Token *token) noexcept:
    if not starts_with(token, UPPER):
        return LOWER_CASE_LETTER if length(token) == 1 and starts_with(token, LOWER) else LOWER_CASE
    if length(token) == 1:
        return INITIAL
    return ALL_CAPITALS if (token.end - 1).classes & UPPER else CAPITALISED


cdef inline int number_shape(const Token *token) noexcept:
    if skip(token.first, DIGIT) < token.end:
        return COMPOUND_NUMBER
    return SHORT_NUMBER if length(token) <= SHORT_NUMBER_DIGITS else LONG_NUMBER
