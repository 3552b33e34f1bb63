cdef class Date:
    cdef readonly dict days
    cdef readonly int label, marks

cdef class Line:
    cdef readonly int start, stop
    cdef readonly list dates
    cdef readonly str author, name
    cdef readonly bint has_reading_time
    cdef readonly int others, strays, open_label

cdef Line read_line(int start, int stop, list pieces, int label)
