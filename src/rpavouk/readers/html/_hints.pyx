"""What the words of a class name or an id hint about an element. data/hints.toml lists the words."""

from libc.stdint cimport uint8_t, uint64_t

from rpavouk.readers.html._spans cimport hash_of, lower, slot_of, starts_with

from rpavouk.readers.html import definitions

cdef enum:
    MAX_WORD = 40  # a longer run of letters is cut into several words
    OPENINGS = 32 * 32
    CACHE_SLOTS = 16384

cdef int MIN_INNER_WORD = definitions.MIN_INNER_WORD

# Pages repeat a few words many times.
cdef uint64_t cached_words[CACHE_SLOTS]
cdef uint64_t cached_hints[CACHE_SLOTS]


cdef uint64_t hints_in(const uint8_t *at, const uint8_t *end) except? 0:
    """The hints of an attribute's value, a bit for each kind. `mainNav side-bar2` is read as main, nav, side, bar."""
    cdef uint8_t word[MAX_WORD]
    cdef int length = 0
    cdef uint64_t hints = 0
    cdef bint is_letter
    while at <= end:
        is_letter = at < end and c"a" <= lower(at[0]) <= c"z"
        if length and (not is_letter or length == MAX_WORD or is_capital_after_small(at)):
            hints |= cached_hints_of_word(word, length)
            length = 0
        if is_letter:
            word[length] = lower(at[0])
            length += 1
        at += 1
    return hints


cdef inline bint is_capital_after_small(const uint8_t *letter) noexcept nogil:
    return letter[0] < c"a" and (letter - 1)[0] >= c"a"


cdef inline uint64_t cached_hints_of_word(const uint8_t *word, int length) except? 0:
    cdef uint64_t key = hash_of(word, word + length)
    cdef int slot = slot_of(key, CACHE_SLOTS)
    if cached_words[slot] != key:
        cached_hints[slot] = hints_of_word(word, length)
        cached_words[slot] = key
    return cached_hints[slot]


cdef uint64_t hints_of_word(const uint8_t *word, int length) except? 0:
    cdef uint64_t hints = 0
    cdef bytes known
    cdef int start
    for start in range(max(length - MIN_INNER_WORD + 1, 1)):
        for known, bit in <tuple>BY_OPENING[opening_of(word + start, length - start)]:
            if starts_with(word + start, word + length, known):
                if len(known) == length:
                    return bit  # and not that of a word inside it: "footnote" is no "foot"
                if len(known) >= MIN_INNER_WORD:
                    hints |= <uint64_t>bit
    return hints


cdef inline int opening_of(const uint8_t *word, int length) noexcept nogil:
    """A number for its first two letters."""
    return (word[0] & 31) << 5 | (word[1] & 31 if length > 1 else 0)


# The known words and their bits, by their openings
cdef list BY_OPENING = [()] * OPENINGS
for text, kind in definitions.WORD_HINTS.items():
    spelt = text.encode()
    BY_OPENING[opening_of(spelt, len(spelt))] += ((spelt, definitions.HINT_BITS[kind]),)
