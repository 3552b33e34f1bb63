"""A table of hashes that forgets the older ones as it fills."""

from libc.stdint cimport uint32_t


def remember(uint32_t[::1] seen, const uint32_t[::1] hashes, uint32_t salt):
    cdef Py_ssize_t number, slots = seen.shape[0]
    cdef uint32_t value
    cdef bint is_new = False
    for number in range(hashes.shape[0] if slots else 0):
        value = hashes[number] ^ salt
        is_new |= seen[value % slots] != value
        seen[value % slots] = value
    return is_new
