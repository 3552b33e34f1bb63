from rpavouk.readers.html._markup cimport StartTag


cdef int inline_roles(const StartTag *tag, int own, int parent, bint is_first_child, bint touches_word) noexcept nogil
