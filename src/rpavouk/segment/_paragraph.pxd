cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rpavouk.segment._characters cimport Character, Position
from rpavouk.segment._rules cimport Roles, Rules

cdef enum Kind:
    EDGE  # no token: it stands before the first one and after the last
    WORD
    NUMBER
    DOTTED_WORD  # U.S, z.B: its last dot is still a token of its own
    ADDRESS
    PUNCTUATION
    EMOTICON  # or emoji
    ATTACHED_DOT  # has become part of the token before it

# What a rule of the tokeniser finds at a position.
cdef struct Match:
    Position end
    Kind kind

# `token + 1` and `token - 1` are a token's neighbours.
cdef struct Token:
    Position first, end
    const Roles *roles  # of the first character
    int run  # the number of its language's run
    uint8_t kind
    uint8_t spaced  # a space, or an edge of the paragraph, stands before it
    uint8_t ends_sentence

cdef enum:
    # A rule may look so far beyond either end of the paragraph, and finds spaces and EDGE tokens there.
    CHARACTER_MARGIN = 8
    TOKEN_MARGIN = 4


@cython.final
cdef class Paragraph:
    cdef Character *characters
    cdef Position end
    cdef uint32_t classes  # the union of the characters' classes
    cdef list run_starts, run_rules
    cdef Token *tokens
    cdef Token *tokens_end
    cdef void *memory
    cdef Py_ssize_t capacity  # in characters

    cdef int load(self, str text, list run_starts, list run_rules) except -1
    cdef int reserve(self, Py_ssize_t size) except -1
    cdef void end_tokens(self, Token *end) noexcept

    cdef inline Rules rules_of(self, int run):
        return <Rules>self.run_rules[run]
