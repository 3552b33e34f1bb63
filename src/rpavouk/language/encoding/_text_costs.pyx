"""How unlikely a decoded text is."""

from cpython.unicode cimport Py_UNICODE_ISALPHA, Py_UNICODE_ISLOWER, Py_UNICODE_ISUPPER
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t
from libc.string cimport memset

from rpavouk.language.models._scorer cimport MAX_COLUMNS, NAT, Scorer
from rpavouk.language.models._words cimport LETTER, SENTENCE_END, Text, Word, classes_of, next_word, open_text

cdef enum:
    ASCII_END = 128


def word_cost(Scorer scorer, str source, dict priors, tuning):
    cdef int totals[MAX_COLUMNS]  # above `shared`
    cdef Text text
    cdef Word word
    cdef const uint8_t *row
    cdef uint8_t cap = round(NAT * tuning.word_cap)
    cdef int unscored_cost = round(NAT * tuning.unscored_character)
    cdef int width = scorer.width, shared = 0, column, least
    cdef double prior, lowest = INFINITY
    memset(totals, 0, width * sizeof(int))
    open_text(&text, source)
    while next_word(&text, &word):
        row = scorer.row(&word, &least)
        shared += least + unscored_cost * (word.end - word.start - word.length)
        for column in range(width):
            totals[column] += min(row[column], cap)
    for column, prior in priors.items():
        if 0 <= column < width:
            lowest = min(lowest, <double>(shared + totals[column]) / NAT + prior)
    return lowest


def case_and_symbol_cost(str source, symbol_costs, tuning):
    cdef double capital = tuning.capital, inner_capital = tuning.inner_capital, further_capital = tuning.further_capital
    cdef double total = 0
    cdef Py_UCS4 character, before = " ", after
    cdef Py_ssize_t at, size = len(source)
    cdef bint opens_sentence = True
    for at in range(size):
        character = source[at]
        after = source[at + 1] if at + 1 < size else " "
        if Py_UNICODE_ISALPHA(character) and (character < ASCII_END or classes_of(character) & LETTER):
            if Py_UNICODE_ISUPPER(character):
                if Py_UNICODE_ISLOWER(before):
                    total += inner_capital
                elif Py_UNICODE_ISUPPER(before):
                    total += inner_capital if Py_UNICODE_ISLOWER(after) else further_capital
                elif not opens_sentence:
                    total += capital
            opens_sentence = False
        elif character != " ":
            total += <double>symbol_costs[<int>character][Py_UNICODE_ISALPHA(before) + Py_UNICODE_ISALPHA(after)]
            # Only ASCII can be trusted to end a sentence, since it reads the same in every candidate.
            if character < ASCII_END and classes_of(character) & SENTENCE_END:
                opens_sentence = True
        before = character
    return total
