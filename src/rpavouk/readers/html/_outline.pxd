from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    MAX_HINTS = 64

cdef struct Element:
    int parent, depth
    int tag  # its flags, and its number in the lowest byte
    uint64_t name
    uint64_t hints  # what its tag and its class names suggest, a bit for each kind
    uint32_t path  # a hash of its own and its ancestors' tags and classes
    int images, fields

cdef struct Block:
    int element  # the innermost one that holds all of its text
    int holder  # the innermost block element
    int size, linked, emphasised, coded  # in bytes
    int links, breaks

cdef class Outline:
    cdef Element *elements
    cdef Block *blocks
    cdef int element_count, block_count
    cdef readonly list paragraphs, links, scripts, frameless, statements, code
    cdef readonly str title
