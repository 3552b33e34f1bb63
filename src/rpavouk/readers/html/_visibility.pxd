from libc.stdint cimport uint8_t

from rpavouk.readers.html._markup cimport Attribute

# The bits of `Element.visibility`
cdef enum:
    HIDDEN = 1  # from everyone
    EYES_ONLY = 2  # aria-hidden
    EARS_ONLY = 4  # shown only to screen readers
    TINY = 8  # its letters have no size
    UNSEEN_BITS = HIDDEN | EYES_ONLY | EARS_ONLY | TINY
    DIALOG = 16
    PANEL = 32  # a reader can unfold it, as a tab or an accordion's answer
    TOGGLE = 64  # it unfolds something
    STYLED = 128  # it has a class or a style, which may give letters a size again
    CUT = 256  # it is, or is inside, an unseen part of a line
    LABELLED = 512  # screen readers get its text from `aria-label`


cdef int visibility_by_attribute(const Attribute *attribute) noexcept nogil  # other than the class and the role
cdef int visibility_by_class(const uint8_t *at, const uint8_t *end) noexcept nogil
cdef int visibility_by_role(const uint8_t *role, const uint8_t *end) noexcept nogil
cdef bint are_twins(int one, int other) noexcept nogil
