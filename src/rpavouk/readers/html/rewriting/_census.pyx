"""A quick count of a page's tags, before it is parsed."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

cdef enum:
    MAX_NAME = 8  # letters, which then fit one number
    SLOT_BITS = 10
    SLOTS = 1 << SLOT_BITS

ctypedef fused Letter:
    uint8_t
    uint16_t
    uint32_t


def count_tags(str html not None):
    cdef void *letters = PyUnicode_DATA(html)
    if PyUnicode_KIND(html) == sizeof(uint8_t):
        return count_in(<uint8_t *>letters, len(html))
    if PyUnicode_KIND(html) == sizeof(uint16_t):
        return count_in(<uint16_t *>letters, len(html))
    return count_in(<uint32_t *>letters, len(html))


cdef tuple count_in(Letter *text, Py_ssize_t length):
    """The text ends with a 0 beyond its length, as every string does."""
    cdef uint64_t names[SLOTS]
    cdef Py_ssize_t balances[SLOTS]
    cdef Py_ssize_t at = 0, start, tags = 0, unclosed = 0, distinct = 0, slot
    cdef uint64_t name
    cdef bint is_end_tag
    memset(names, 0, sizeof(names))
    memset(balances, 0, sizeof(balances))
    while True:
        at = next_tag(text, at, length)
        if at == length:
            break
        is_end_tag = text[at + 1] == c"/"
        start = at = at + 1 + is_end_tag
        tags, name = tags + 1, 0
        while at - start < MAX_NAME and c"a" <= (text[at] | 0x20) <= c"z":
            name = name << 8 | text[at] | 0x20
            at += 1
        if not name or not (text[at] == c">" or text[at] == c" " or c"\t" <= text[at] <= c"\r"):
            continue
        slot = (name * 0x9E3779B97F4A7C15ULL) >> (64 - SLOT_BITS)
        while names[slot] and names[slot] != name:
            slot = (slot + 1) % SLOTS
        if not names[slot] and 4 * distinct >= SLOTS:  # a fuller table would be slow
            unclosed += not is_end_tag
        else:
            distinct += not names[slot]
            names[slot] = name
            balances[slot] += -1 if is_end_tag else 1
    for slot in range(SLOTS):
        unclosed += max(balances[slot], 0)
    return tags, unclosed


cdef inline Py_ssize_t next_tag(Letter *text, Py_ssize_t at, Py_ssize_t length) noexcept nogil:
    cdef Letter found
    cdef int lane
    while at + 16 <= length:  # in runs that the compiler tests at once
        found = 0
        for lane in range(16):
            found |= text[at + lane] == c"<"
        if found:
            break
        at += 16
    while at < length and text[at] != c"<":
        at += 1
    return at
