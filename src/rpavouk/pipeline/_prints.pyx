"""Paragraph hashes and MinHash values, in one pass over tagged text."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from rpavouk.document import Prints

cdef enum:
    BINS = 64
    SHINGLE_SHIFT = 16  # a token leaves the rolling 64-bit hash after four shifts, so shingles have four tokens
    MIN_SHINGLES = 20

cdef uint64_t EMPTY = 0xFFFFFFFFFFFFFFFFULL


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    value = (value ^ (value >> 32)) * 0x9E3779B97F4A7C15ULL
    value = (value ^ (value >> 29)) * 0xBF58476D1CE4E5B9ULL
    return value ^ (value >> 32)


def hash_paragraphs(list paragraphs not None):
    cdef uint64_t whole = 0, exact, loose, code
    cdef Py_ssize_t at, number
    cdef str paragraph
    cdef int kind
    cdef void *data
    cdef bytearray sketch = bytearray(4 * len(paragraphs))
    for number in range(len(paragraphs)):
        paragraph, exact, loose = <str?>paragraphs[number], 0, 0
        kind, data = PyUnicode_KIND(paragraph), PyUnicode_DATA(paragraph)
        for at in range(len(paragraph)):
            code = PyUnicode_READ(kind, data, at)
            if code - 48 < 10:
                exact = mix(exact + loose + code)
            else:
                loose = (loose ^ code) * 0x9E3779B97F4A7C15ULL + 1
        whole = mix(mix(whole + exact) + loose)
        (<uint32_t *><char *>sketch)[number] = mix(loose) >> 32
    return <int64_t>whole, bytes(sketch)


def remember(uint32_t[::1] seen, const uint32_t[::1] hashes, uint32_t salt):
    cdef Py_ssize_t number, slots = seen.shape[0]
    cdef uint32_t value
    cdef bint is_new = False
    for number in range(hashes.shape[0] if slots else 0):
        value = hashes[number] ^ salt
        is_new |= seen[value % slots] != value
        seen[value % slots] = value
    return is_new


def count_units(const unsigned char[::1] tagged):
    cdef Py_ssize_t at, sentences = 0, tokens = 0
    # Text escapes its "<", so each one opens a tag. Without branches the compiler vectorises this.
    for at in range(1, tagged.shape[0]):
        sentences += (tagged[at - 1] == c"<") & (tagged[at] == c"s")
        tokens += (tagged[at - 1] == c"<") & (tagged[at] == c"f")
    return sentences, tokens


def take_prints(const unsigned char[::1] tagged):
    cdef Py_ssize_t at = 0, end = tagged.shape[0], size = 0, shingles = 0, slot, other
    cdef uint64_t token, shingle, whole = 0, window = 0, low = EMPTY, high = 0
    cdef uint64_t least[BINS]
    cdef uint16_t value
    cdef unsigned char tag
    cdef list ends = [], hashes = [], sizes = [], samples = []
    for slot in range(BINS):
        least[slot] = EMPTY
    while at < end:
        tag = tagged[at + 1] if at + 1 < end else 0
        while at < end and tagged[at] != c">":
            at += 1
        at += 1
        token = 0
        while at < end and tagged[at] != c"\n":
            token = (token ^ tagged[at]) * 0x100000001B3ULL
            size += (tagged[at] & 0xC0) != 0x80
            at += 1
        at += 1
        if tag == c"f":
            token = mix(token)
            whole = mix(whole + token)
            window = (window << SHINGLE_SHIFT) + token
            shingle = mix(window)
            low, high = min(low, shingle), max(high, shingle)
            least[shingle % BINS] = min(least[shingle % BINS], shingle)
            shingles += 1
        if at + 1 >= end or tagged[at + 1] == c"p":
            ends.append(end if at + 1 >= end else at)
            hashes.append(<int64_t>whole)
            sizes.append(size)
            samples.append((mix(low) & 0xFFFF) << 16 | (mix(high) & 0xFFFF))
            whole, window, size, low, high = 0, 0, 0, EMPTY, 0
            if at + 1 >= end:
                break
    signature = bytearray()
    if shingles >= MIN_SHINGLES:
        for slot in range(BINS):
            other = slot
            while least[other] == EMPTY and other != (slot + BINS - 1) % BINS:  # an empty bin borrows from the next
                other = (other + 1) % BINS
            value = mix(least[other] + slot) & 0xFFFF
            signature.append(value & 0xFF)
            signature.append(value >> 8)
    return Prints(ends, hashes, sizes, samples, bytes(signature))
