# Searching and comparing the bytes from `start` up to `end`. A search that finds nothing returns `end`.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy, strlen


cdef inline const uint8_t *find(const uint8_t *start, const uint8_t *end, uint8_t byte) noexcept nogil:
    cdef const uint8_t *found = <const uint8_t *>memchr(start, byte, end - start) if start < end else NULL
    return found if found else end


cdef inline const uint8_t *search(const uint8_t *start, const uint8_t *end, const char *word) noexcept nogil:
    # Not memmem, which Windows lacks.
    start = find(start, end, word[0])
    while start < end and not starts_with(start, end, word):
        start = find(start + 1, end, word[0])
    return start


cdef inline bint contains(const uint8_t *start, const uint8_t *end, const char *word) noexcept nogil:
    return search(start, end, word) < end


cdef inline bint starts_with(const uint8_t *start, const uint8_t *end, const char *word) noexcept nogil:
    cdef Py_ssize_t length = strlen(word)
    return end - start >= length and not memcmp(start, word, length)


cdef inline bint equals(const uint8_t *start, const uint8_t *end, const char *word) noexcept nogil:
    cdef Py_ssize_t length = strlen(word)
    return end - start == length and not memcmp(start, word, length)


cdef inline uint8_t lower(uint8_t byte) noexcept nogil:
    """An ASCII letter in lower case. Any other byte stays something other than a letter."""
    return byte | 0x20


cdef inline uint64_t hash_of(const uint8_t *start, const uint8_t *end) noexcept nogil:
    """FNV-1a, made odd so that 0 can mark an empty slot."""
    cdef uint64_t value = 0xCBF29CE484222325ULL
    while start < end:
        value = (value ^ start[0]) * 0x100000001B3ULL
        start += 1
    return value | 1


cdef inline uint64_t long_hash_of(const uint8_t *start, const uint8_t *end) noexcept nogil:
    """Another odd hash, which takes eight bytes at a time."""
    cdef uint64_t value = end - start, part
    while end - start >= 8:
        memcpy(&part, start, 8)
        value = (value ^ part) * 0x9E3779B97F4A7C15ULL
        value ^= value >> 29
        start += 8
    return (value ^ hash_of(start, end)) | 1


cdef inline uint64_t named(bytes tag) noexcept:
    """The `Element.name` of a tag."""
    cdef const uint8_t *start = tag
    return hash_of(start, start + len(tag))


cdef inline int slot_of(uint64_t key, int slots) noexcept nogil:
    return (key >> 20) % slots  # the low bits of FNV are poorly mixed
