"""Lists of positions: making them, and matching them against each other."""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy


cdef class Postings:
    cdef dict numbers  # of the distinct pieces
    cdef bytearray sequence  # the text, as those numbers
    cdef readonly Py_ssize_t size

    def __cinit__(self):
        self.numbers, self.sequence = {}, bytearray()

    def add(self, list pieces not None):
        self.sequence.extend(bytes(4 * len(pieces)))
        cdef uint32_t *sequence = <uint32_t *><char *>self.sequence
        for piece in pieces:
            number = self.numbers.get(piece)
            if number is None:
                number = self.numbers[piece] = len(self.numbers)
            sequence[self.size] = number
            self.size += 1

    def inverted(self):
        # A counting sort. A growing list per piece would miss the processor's cache twice as often.
        cdef bytearray ends_buffer = bytearray(4 * len(self.numbers) + 4), sorted_buffer = bytearray(4 * self.size)
        cdef uint32_t *sequence = <uint32_t *><char *>self.sequence
        cdef uint32_t *ends = <uint32_t *><char *>ends_buffer
        cdef uint32_t *positions = <uint32_t *><char *>sorted_buffer
        cdef Py_ssize_t at, start = 0
        cdef list found = []
        for at in range(self.size):
            ends[sequence[at] + 1] += 1
        for at in range(len(self.numbers)):
            ends[at + 1] += ends[at]
        for at in range(self.size):
            positions[ends[sequence[at]]] = at
            ends[sequence[at]] += 1
        for at, piece in enumerate(self.numbers):
            found.append((piece, (<char *>positions)[4 * start:4 * <Py_ssize_t>ends[at]]))
            start = ends[at]
        return found


def narrowed(bytes starts not None, bytes positions not None, Py_ssize_t offset, bint present):
    cdef bytearray result = bytearray(len(starts)) if present else bytearray(starts)
    cdef char *kept = result
    cdef const char *before = starts
    cdef const char *data = positions
    cdef Py_ssize_t at, start
    cdef uint32_t position
    for at in range(len(positions) // 4):
        memcpy(&position, data + 4 * at, 4)
        start = position - offset
        if 0 <= start < len(starts):
            kept[start] = before[start] if present else 0
    return bytes(result)
