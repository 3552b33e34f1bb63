"""The mixing function of the kernels' hashes. They are stored, so it never changes."""

from libc.stdint cimport uint64_t


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    value = (value ^ (value >> 32)) * 0x9E3779B97F4A7C15ULL
    value = (value ^ (value >> 29)) * 0xBF58476D1CE4E5B9ULL
    return value ^ (value >> 32)
