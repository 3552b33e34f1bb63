"""Giving abbreviations and ordinals their dots, in the languages whose treebanks do so."""

from rpavouk.segment._characters cimport CLOSING_BRACKET, DIGIT, LOWER, QUOTE
from rpavouk.segment._paragraph cimport ATTACHED_DOT, DOTTED_WORD, NUMBER, WORD, Token
from rpavouk.segment._rules cimport ANY_ABBREVIATION, CALENDAR, REFERENCE, Rules
from rpavouk.segment.sentences._shapes cimport (
    CAPITALISED, INITIAL, LOWER_CASE_LETTER, is_dot, length, shape, starts_with
)

cdef enum:
    LONGEST_WITH_DOT = 29  # characters before the dot
    REFERENCE_LETTERS = 2  # No. 5


cdef int attach_dots(Paragraph paragraph) except -1:
    """Lengthen each token that keeps its dot, make the dot an ATTACHED_DOT, and return how many there are."""
    cdef Token *token = paragraph.tokens
    cdef int attached = 0
    while token < paragraph.tokens_end:
        if is_dot(token) and not token.spaced and not token.ends_sentence:
            if keeps_dot(token - 1, token + 1, paragraph.rules_of(token.run)):
                (token - 1).end, token.kind = token.end, ATTACHED_DOT
                attached += 1
        token += 1
    return attached


cdef bint keeps_dot(const Token *token, const Token *after_dot, Rules rules) noexcept:
    if not rules.on.attach_dots or length(token) > LONGEST_WITH_DOT:
        return False
    if token.kind == NUMBER:
        return rules.on.ordinals and not starts_with(after_dot, QUOTE | CLOSING_BRACKET)
    if token.kind == WORD:
        return is_abbreviation(token, after_dot, rules)
    return token.kind == DOTTED_WORD


cdef bint is_abbreviation(const Token *word, const Token *after_dot, Rules rules) noexcept:
    """Whether a word is listed as one, or what follows its dot shows it to be one."""
    if shape(word) == INITIAL or rules.lists(word.first, word.end) & ANY_ABBREVIATION:
        return True
    if after_dot.first.code == c",":
        return True
    if rules.lists(word.first, word.end) & (REFERENCE | CALENDAR) and starts_with(after_dot, DIGIT | LOWER):
        return True
    if starts_with(after_dot, LOWER | DIGIT) and (shape(word) == LOWER_CASE_LETTER or rules.on.ordinals):
        return True
    return starts_with(after_dot, DIGIT) and shape(word) == CAPITALISED and length(word) == REFERENCE_LETTERS
