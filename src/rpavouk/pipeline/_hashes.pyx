"""Hashes of a page's text before it is cleaned."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport int64_t, uint32_t, uint64_t

from rpavouk.mixing cimport mix


def hash_paragraphs(list paragraphs not None):
    cdef uint64_t whole = 0, digits, others, code
    cdef Py_ssize_t at, number
    cdef str paragraph
    cdef int kind
    cdef void *data
    cdef bytearray hashes = bytearray(4 * len(paragraphs))
    for number in range(len(paragraphs)):
        paragraph, digits, others = <str?>paragraphs[number], 0, 0
        kind, data = PyUnicode_KIND(paragraph), PyUnicode_DATA(paragraph)
        for at in range(len(paragraph)):
            code = PyUnicode_READ(kind, data, at)
            if c"0" <= code <= c"9":
                digits = mix(digits + others + code)
            else:
                others = (others ^ code) * 0x9E3779B97F4A7C15ULL + 1
        whole = mix(mix(whole + digits) + others)
        (<uint32_t *><char *>hashes)[number] = mix(others) >> 32
    return <int64_t>whole, bytes(hashes)
