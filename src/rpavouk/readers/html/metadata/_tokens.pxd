cdef enum:  # as in words.Label
    NO_LABEL, PUBLISHED, UPDATED, EVENT, AUTHOR, WORK, BY, CREDIT, TOPIC, READING, FILLER, AND

cdef class Token:
    cdef str text
    cdef Py_UCS4 first  # its first character
    cdef bint has_letter, has_capital
    cdef int label, marks
    cdef int piece  # tokens of one piece have no tag between them
    cdef dict days  # None unless it is a date

cdef list tokens_of(list pieces)


cdef inline bint is_lower(Token token) noexcept:
    return token.first.islower() and not token.has_capital


cdef inline bint is_colon(Token token) noexcept:
    return token.first in ":："
