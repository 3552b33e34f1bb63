from libc.stdint cimport uint8_t, uint64_t


cdef uint64_t hints_in(const uint8_t *at, const uint8_t *end) except? 0
