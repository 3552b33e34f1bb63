cpdef str key_of(str text, int limit=*)
cdef bint has_numbers(str text) noexcept
cdef bint has_word(str text, frozenset anywhere, frozenset first) except -1
