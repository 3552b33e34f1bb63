"""Cutting text into the pieces that a search compares."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ, PyUnicode_Substring

cdef enum:
    UNSEEN = 0
    SPACE = 1
    LETTER = 2
    ALONE = 3


cdef class Cutter:
    cdef bytearray kinds  # by code point, filled as characters are met
    cdef object kind_of

    def __cinit__(self, kind_of):
        self.kinds, self.kind_of = bytearray(0x110000), kind_of

    cdef list run(self, str text, bint as_spans):
        cdef unsigned char *kinds = self.kinds
        cdef void *data = PyUnicode_DATA(text)
        cdef int width = PyUnicode_KIND(text)
        cdef Py_ssize_t at, start = 0, size = len(text)
        cdef unsigned int code
        cdef unsigned char kind, before = SPACE
        cdef list found = []
        for at in range(size + 1):
            kind = SPACE
            if at < size:
                code = PyUnicode_READ(width, data, at)
                if kinds[code] == UNSEEN:
                    kinds[code] = self.kind_of(chr(code))
                kind = kinds[code]
            if kind == LETTER and before == LETTER:
                continue
            if before != SPACE and as_spans:
                found.append(start)
                found.append(at)
            elif before != SPACE:
                found.append(PyUnicode_Substring(text, start, at))
            start, before = at, kind
        return found

    def cut(self, str text not None):
        return self.run(text, False)

    def bounds(self, str text not None):
        return self.run(text, True)
