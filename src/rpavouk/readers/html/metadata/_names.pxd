cdef Py_ssize_t names_end(list tokens, Py_ssize_t start) except -1
cdef str names_text(list tokens, Py_ssize_t start, Py_ssize_t end)
