from libc.stdint cimport uint8_t

from rpavouk.readers.html._outline cimport Element


cdef int marks_of(const Element *element, const uint8_t *html, const uint8_t *end) noexcept
