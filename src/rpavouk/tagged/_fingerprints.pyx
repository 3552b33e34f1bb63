"""Counts, paragraph hashes and MinHash values of tagged text. The hashes are stored, so they never change."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from rpavouk.mixing cimport mix
from rpavouk.tagged._cursor cimport PARAGRAPH, Cursor, advance, cursor_over, is_word

from rpavouk.document import Fingerprints

cdef enum:
    BINS = 64
    SHINGLE_SHIFT = 16  # a token leaves the rolling 64-bit hash after four shifts, so shingles have four tokens
    MIN_SHINGLES = 20

cdef uint64_t EMPTY = 0xFFFFFFFFFFFFFFFFULL
cdef uint64_t FNV_PRIME = 0x100000001B3ULL


def count_units(const unsigned char[::1] tagged):
    cdef Py_ssize_t at, sentences = 0, tokens = 0
    # Text escapes its "<", so each one opens a tag. Without branches the compiler vectorises this.
    for at in range(1, tagged.shape[0]):
        sentences += (tagged[at - 1] == c"<") & (tagged[at] == c"s")
        tokens += (tagged[at - 1] == c"<") & (tagged[at] == c"f")
    return sentences, tokens


def count_words(bytes tagged not None):
    cdef Cursor cursor = cursor_over(tagged)
    cdef Py_ssize_t words = 0
    while advance(&cursor):
        words += is_word(cursor.form)
    return words


def fingerprints(bytes tagged not None):
    cdef Cursor cursor = cursor_over(tagged)
    cdef Py_ssize_t at, characters = 0
    cdef uint64_t token, shingle, paragraph = 0, window = 0, lowest = EMPTY, highest = 0
    cdef uint64_t least[BINS]
    cdef uint8_t byte
    cdef list ends = [], hashes = [], sizes = [], samples = []
    cdef bint more = advance(&cursor)
    for at in range(BINS):
        least[at] = EMPTY
    while more:
        token = 0
        for at in range(cursor.form.size):
            byte = cursor.form.start[at]
            token = (token ^ byte) * FNV_PRIME
            characters += (byte & 0xC0) != 0x80
        token = mix(token)
        paragraph = mix(paragraph + token)
        window = (window << SHINGLE_SHIFT) + token
        shingle = mix(window)
        lowest, highest = min(lowest, shingle), max(highest, shingle)
        least[shingle % BINS] = min(least[shingle % BINS], shingle)
        more = advance(&cursor)
        if cursor.opens == PARAGRAPH:
            ends.append(cursor.paragraph_start - <const char *>tagged if more else len(tagged))
            hashes.append(<int64_t>paragraph)
            sizes.append(characters)
            samples.append((mix(lowest) & 0xFFFF) << 16 | (mix(highest) & 0xFFFF))
            paragraph, window, characters, lowest, highest = 0, 0, 0, EMPTY, 0
    return Fingerprints(ends, hashes, sizes, samples, signature(least) if cursor.count >= MIN_SHINGLES else b"")


cdef bytes signature(const uint64_t *least):
    """Sixteen bits of each bin's least shingle, little-endian. An empty bin borrows from the next."""
    cdef uint8_t packed[2 * BINS]
    cdef uint16_t value
    cdef int slot, other
    for slot in range(BINS):
        other = slot
        while least[other] == EMPTY and other != (slot + BINS - 1) % BINS:
            other = (other + 1) % BINS
        value = mix(least[other] + slot) & 0xFFFF
        packed[2 * slot], packed[2 * slot + 1] = value & 0xFF, value >> 8
    return packed[:2 * BINS]
