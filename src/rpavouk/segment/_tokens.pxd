from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    # Kinds of token
    WORD = 0
    NUMBER = 1
    DOTTED = 2  # U.S, z.B: its last dot is still a token of its own
    ADDRESS = 3
    PUNCTUATION = 4
    FACE = 5  # emoji or emoticon
    # What a language's word lists say of a word
    ABBREVIATION = 1
    FINAL_ABBREVIATION = 2  # one that often ends a sentence
    OPENER = 4  # is capitalised mostly because it opens a sentence
    PREFIX = 8
    CLITIC = 16
    WHOLE = 32
    SUFFIX = 64
    ENDING = 128  # of a domain or file name

cdef struct Switches:
    bint split_hyphens, attach_dots, ordinals, capital_nouns, elision, dotted_words, spaced_numbers, split_units
    bint number_ranges, dates, group_dots, group_stops, colon_suffixes, semicolon_asks, split_apostrophes, signs

cdef struct Token:
    int start, end, kind, run
    bint ends_sentence

cdef class Rules:
    cdef Switches on
    cdef uint64_t seed
    cdef bytes attribute
    cdef uint64_t[::1] keys
    cdef unsigned char[::1] values
    cdef int look_up(self, uint64_t key) noexcept

cdef class Tokens:
    cdef uint32_t *text
    cdef uint32_t *classes
    cdef Token *tokens
    cdef int size, count, room, kind
    cdef bint has_at
    cdef list rules
    cdef int split(self, str source, list starts, list rules, object dictionary) except -1
    cdef int load(self, str source) except -1
    cdef int mark_words(self, object dictionary) except -1
    cdef uint64_t key(self, int start, int end) noexcept
    cdef int skip(self, int at, uint32_t wanted) noexcept
    cdef int word_end(self, int start, Rules rules) noexcept
    cdef int number_end(self, int start, int at, Rules rules) noexcept
    cdef int dotted_end(self, int start) noexcept
    cdef int address_end(self, int start, int at, Rules rules) noexcept
    cdef int path_end(self, int at) noexcept
    cdef int symbol_end(self, int start, Rules rules) noexcept
    cdef int emoticon_end(self, int start) noexcept
