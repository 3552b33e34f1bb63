from rpavouk.segment._paragraph cimport Paragraph


cdef int attach_dots(Paragraph paragraph) except -1
