"""What the sentence rules and the sentence model ask about a token."""

from rpavouk.segment._characters cimport DIGIT, LOWER, QUOTE, UPPER, skip
from rpavouk.segment._paragraph cimport ADDRESS, DOTTED_WORD, EDGE, NUMBER, PUNCTUATION, WORD, Token
from rpavouk.segment._rules cimport OPENER, Rules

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


cdef inline bint is_listed(const Token *token, int lists, Rules rules) noexcept:
    return (rules.lists(token.first, token.end) & lists) != 0


cdef inline bint is_common_word(const Token *token, Rules rules) noexcept:
    """Whether it is seldom a name, so that its capital, if it has one, opens a sentence."""
    return token.kind == WORD and rules.is_common(token.first, token.end)


cdef inline bint has_dot(const Token *token) noexcept:
    return is_dot(token + 1) and not (token + 1).spaced


cdef inline bint follows_inner_dot(const Token *token) noexcept:
    """Whether the token stands after an abbreviation, an initial or an ordinal."""
    return is_dot(token - 1) and not (token - 1).ends_sentence


cdef inline bint usually_opens_sentence(const Token *token, Rules rules) noexcept:
    """An opener with its capital. With a dot of its own it may be an initial, such as "A."."""
    return starts_with(token, UPPER) and is_listed(token, OPENER, rules) and not is_dot(token + 1)


cdef inline bint reads_as_first_word(const Token *token, Rules rules) noexcept:
    """Whether the word has a capital, and the start of a sentence is the likely reason."""
    return usually_opens_sentence(token, rules) or (shape(token) == CAPITALISED and is_common_word(token, rules))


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
