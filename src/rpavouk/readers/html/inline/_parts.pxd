cimport cython
from libc.stdint cimport uint8_t

from rpavouk.readers.html._markup cimport StartTag


@cython.final
cdef class Parts:
    cdef list found  # the start, end, kind and `alt` of each part; the places count the paragraph's bytes
    cdef int last_note  # where the last footnote's mark began, or -1

    cdef int add_element(
        self, const StartTag *tag, int roles, bint is_linked, bint in_raised, const uint8_t *text, int start, int end
    ) except -1
    cdef int add_picture(self, const StartTag *tag, const uint8_t *end, int at) except -1
    cdef int clear(self) except -1
    cdef str spelt(self, const uint8_t *text, int size)
