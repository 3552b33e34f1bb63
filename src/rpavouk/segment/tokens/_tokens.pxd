from rpavouk.segment._paragraph cimport Paragraph


cdef int find_tokens(Paragraph paragraph) except -1
