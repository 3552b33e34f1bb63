"""Runs of words in one language: the cheapest path through a paragraph's words and all models."""

from cpython.unicode cimport PyUnicode_READ
from libc.stdint cimport int16_t, uint8_t

from rpavouk.language.models._scorer cimport MAX_COLUMNS, NAT, Scorer
from rpavouk.language.models._words cimport (
    CAPITAL, CODE, PLAIN, Text, Word, next_word, open_text
)

cdef enum:
    WINDOW = 2048  # words decided at once, which bounds the memory
    IN_PHRASE = 0
    AT_PUNCTUATION = 1
    AT_SENTENCE = 2


cdef int kind_of_gap(Text *text, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef int kind = IN_PHRASE
    cdef Py_ssize_t at
    cdef Py_UCS4 character
    for at in range(start, end):
        character = PyUnicode_READ(text.kind, text.data, at)
        if character in ".!?…。।؟":
            return AT_SENTENCE
        if character in ',;:()[]"„“”«»–—':
            kind = AT_PUNCTUATION
    return kind


cdef class Pathfinder:
    cdef Scorer scorer
    cdef uint8_t[:, ::1] switched
    cdef int16_t source[WINDOW]
    cdef Py_ssize_t starts[WINDOW]
    cdef int16_t enter[3][MAX_COLUMNS]
    cdef int16_t stay[MAX_COLUMNS]
    cdef uint8_t caps[3]
    cdef int scales[3]
    cdef object tuning

    def __init__(self, Scorer scorer, tuning):
        self.scorer, self.tuning = scorer, tuning
        self.switched = memoryview(bytearray(WINDOW * scorer.width)).cast("B", (WINDOW, scorer.width))
        for shape in (PLAIN, CAPITAL, CODE):
            self.caps[shape], self.scales[shape] = round(NAT * tuning.run_caps[shape]), 16 * tuning.run_weights[shape]

    def prepare(self, entries, stays):
        cdef int model, gap
        cdef double factor
        for gap in range(3):
            factor = NAT * self.tuning.gap_factors[gap]
            for model in range(self.scorer.width):
                self.enter[gap][model] = <int>min(factor * <double>entries[model], 5000)
        for model in range(self.scorer.width):
            self.stay[model] = <int>(NAT * <double>stays[model])

    def find(self, str source):
        cdef int16_t totals[MAX_COLUMNS]
        cdef Text text
        cdef Word word
        cdef const uint8_t *row
        cdef uint8_t *switched
        cdef const int16_t *enter
        cdef int width = self.scorer.width, count = WINDOW, model, best = 0, gap, least, shape, length
        cdef int16_t low, cost, cap, scale
        cdef Py_ssize_t previous = 0
        cdef list runs = [], found
        open_text(&text, source)
        while count == WINDOW:
            count = 0
            for model in range(width):
                totals[model] = 10000
            while count < WINDOW and next_word(&text, &word):
                gap = kind_of_gap(&text, previous, word.start) if count else AT_SENTENCE
                shape = PLAIN if word.shape == CAPITAL and gap == AT_SENTENCE else word.shape
                row, enter = self.scorer.row(&word, &least), self.enter[gap]
                cap, scale, switched = self.caps[shape], self.scales[shape], &self.switched[count, 0]
                self.source[count], self.starts[count], previous = best, word.start, word.end
                low = 32767
                for model in range(width):  # the best path so far costs 0
                    switched[model] = enter[model] < totals[model]
                    cost = min(<int16_t>((row[model] * scale) >> 4), cap)
                    totals[model] = min(totals[model], enter[model]) + cost + self.stay[model]
                    low = min(low, totals[model])
                for model in range(width):
                    totals[model] -= low
                best = 0
                while totals[best]:
                    best += 1
                count += 1
            found, model, length = [], best, 0
            for gap in range(count - 1, -1, -1):
                length += 1
                if self.switched[gap, model]:
                    found.append((self.starts[gap], model, length))
                    model, length = self.source[gap], 0
            runs += reversed(found)
        return runs
