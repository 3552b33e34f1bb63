"""Features by name, for the rules. They ask some thousand times a page."""

cimport cython

from rpavouk.readers.html.content.features import COLUMNS as NAMED_COLUMNS

cdef dict COLUMNS = NAMED_COLUMNS


@cython.final
cdef class Row:
    cdef object features  # owns the values
    cdef const float *values

    def __cinit__(self, features, Py_ssize_t index):
        cdef const float[:, ::1] rows = features.values
        if not (0 <= index < rows.shape[0] and rows.shape[1] == len(COLUMNS)):
            raise IndexError("there is no such row")
        self.features, self.values = features, &rows[index, 0]

    def __getitem__(self, str name):
        return self.values[<Py_ssize_t>COLUMNS[name]]
