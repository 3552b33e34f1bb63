"""The loops over undecoded bytes. High bytes are those above 127."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from rpavouk.language.models._scorer cimport NAT

cdef enum:
    FIRST_HIGH = 128
    HIGH_VALUES = 128
    LAST_LATIN_1_LEAD = 0xC3  # in UTF-8
    PUNCTUATION_LEAD = 0xE2  # these two start U+2000 to U+203F: dashes, quotation marks, the ellipsis
    PUNCTUATION_SECOND = 0x80
    SURE_IN_A_ROW = 3  # multi-byte characters


def count_utf8(const uint8_t[::1] data):
    cdef Py_ssize_t at = 0, size = data.shape[0], valid = 0, errors = 0, start, previous_end = -2
    cdef int lead, trail, in_a_row = 0
    cdef uint64_t block
    cdef bint is_sure = False
    while at < size:
        if at + 8 <= size:  # eight ASCII bytes at a time
            memcpy(&block, &data[at], 8)
            if not block & 0x8080808080808080ULL:
                at += 8
                continue
        while at < size and data[at] < FIRST_HIGH:
            at += 1
        while at < size and data[at] >= FIRST_HIGH:
            start, lead = at, data[at]
            trail = trail_bytes(lead)
            at += 1
            while at < size and at - start <= trail and data[at] & 0xC0 == 0x80:
                at += 1
            if not trail or at - start <= trail or (trail > 1 and is_out_of_range(lead, data[start + 1])):
                errors += 1
                continue
            valid += 1
            in_a_row = in_a_row + 1 if start - previous_end <= 1 else 1
            is_sure |= (lead <= LAST_LATIN_1_LEAD) | (in_a_row >= SURE_IN_A_ROW)
            is_sure |= (lead == PUNCTUATION_LEAD) & (data[start + 1] == PUNCTUATION_SECOND)
            previous_end = at - (at < size and data[at] != c" ")  # one space does not break a row
    return valid, errors, is_sure


cdef inline int trail_bytes(int lead) noexcept nogil:
    """How many bytes follow this high one in UTF-8; 0 if it cannot start a character."""
    return (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0) if lead <= 0xF4 else 0


cdef inline bint is_out_of_range(int lead, int second) noexcept nogil:
    """Whether these start an overlong form, a surrogate, or a code point above U+10FFFF."""
    if second < 0xA0:
        return lead == 0xE0 or lead == (0xF0 if second < 0x90 else 0xF4)
    return lead == 0xED or lead == 0xF4


def sample(const uint8_t[::1] data, tuning):
    cdef Py_ssize_t max_bytes = tuning.sample_bytes, max_high = tuning.sample_high_bytes
    cdef Py_ssize_t free_high = tuning.free_high_bytes, repeats = tuning.repeats, piece_bytes = tuning.piece_bytes
    cdef Py_ssize_t context_high = tuning.context_high_bytes, context_bytes = tuning.context_bytes
    cdef Py_ssize_t at = 0, size = data.shape[0], done = 0, high = 0, start, end
    cdef int seen[256]
    cdef bytearray pieces = bytearray()
    memset(seen, 0, sizeof(seen))
    while len(pieces) < max_bytes and high < max_high:
        while at < size and (data[at] < FIRST_HIGH or (seen[data[at]] >= repeats and high > free_high)):
            at += 1
        if at >= size:
            break

        start = end = at
        while start > done and not separates(data[start - 1]):
            start -= 1
        if at - start >= piece_bytes:
            # Deep in unspaced text, a character most likely starts after an ASCII byte, or at an even offset.
            start = at if data[at - 1] < FIRST_HIGH else at - (at - start) % 2
        elif high < context_high and start > done and data[start - 1] == c" ":
            start -= 1
            while start > done and at - start < context_bytes and c"A" <= data[start - 1] <= c"z":
                start -= 1

        while end < size and end - start < piece_bytes and not separates(data[end]):
            seen[data[end]] += 1
            high += data[end] >= FIRST_HIGH
            end += 1
        pieces += data[start:end]
        pieces.append(c"\n" if end - start >= piece_bytes else c" ")
        done = at = max(end, at + 1)
    return bytes(pieces)


cdef inline bint separates(uint8_t byte) noexcept nogil:
    return byte < c"0" or byte == c"<" or byte == c">"  # none of these is ever the second byte of a character


def byte_costs(const uint8_t[::1] data, const uint8_t[::1] costs):
    cdef int counts[HIGH_VALUES]
    cdef Py_ssize_t at, row
    cdef long long total, high = 0
    cdef list totals = []
    memset(counts, 0, sizeof(counts))
    for at in range(data.shape[0]):
        if data[at] >= FIRST_HIGH:
            counts[data[at] - FIRST_HIGH] += 1
            high += 1
    for row in range(costs.shape[0] // HIGH_VALUES):
        total = 0
        for at in range(HIGH_VALUES):
            total += counts[at] * costs[row * HIGH_VALUES + at]
        totals.append(<double>total / NAT)
    return high, totals
