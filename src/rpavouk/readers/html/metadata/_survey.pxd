cimport cython
from libc.stdint cimport uint8_t

from rpavouk.readers.html._outline cimport Block, Element, Outline

cdef enum:
    MAX_FIELD_PARAGRAPHS = 4  # a larger element that is marked as an author or a date holds more than that

cdef struct Extent:
    int first, count  # of the element's paragraphs
    int text  # its bytes of running text
    int level  # of the heading that it is or stands in
    int marks  # 0 until they have been read


@cython.final
cdef class Survey:
    cdef Outline outline
    cdef readonly list paragraphs
    cdef int size  # their number
    cdef const Element *elements
    cdef Extent *extents  # one for each element
    cdef const uint8_t *html
    cdef const uint8_t *end

    cdef void measure(self) noexcept
    cdef const Block *block(self, int at) except NULL
    cdef int start_of(self, int at) noexcept
    cdef int own_marks(self, int element) noexcept
    cdef bint holds(self, int element, int at) noexcept
    cdef int marks_around(self, int element, int headline, int max_paragraphs) noexcept
    cdef int element_before(self, int offset) noexcept
    cdef int paragraph_before(self, int offset) noexcept
    cdef int common_element(self, int one, int other) except -1
    cdef int last_text(self, int headline) except -1
    cdef list having(self, int marks, int start, int stop)
    cpdef int level(self, int at) except -1
    cpdef str link(self, int at)
    cpdef bint is_text(self, int at) except -1
    cpdef int next_text(self, int at) except -1
    cpdef int marks(self, int at) except -1
    cpdef int setting(self, int at, int headline=*) except -1
    cpdef int common_start(self, int one, int other) except -1
