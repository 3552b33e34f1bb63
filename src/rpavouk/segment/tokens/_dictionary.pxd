from rpavouk.segment._paragraph cimport Paragraph


cdef int mark_word_starts(Paragraph paragraph) except -1
