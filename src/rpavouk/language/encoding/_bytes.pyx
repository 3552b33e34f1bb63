"""The loops behind choosing an encoding."""

from cpython.unicode cimport Py_UNICODE_ISALPHA, Py_UNICODE_ISLOWER, Py_UNICODE_ISUPPER
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from rpavouk.language.models._scorer cimport MAX_COLUMNS, NAT, Scorer
from rpavouk.language.models._words cimport Text, Word, next_word, open_text

cdef enum:
    SAMPLE_BYTES = 1200
    SAMPLE_HIGH_BYTES = 200
    PIECE_BYTES = 60
    REPEATS = 2
    FOREIGN_WORD = 10 * NAT


cdef inline bint separates(uint8_t byte) noexcept nogil:
    return byte < 0x30 or byte == c"<" or byte == c">"  # none of these is ever the second byte of a character


def survey_utf8(const uint8_t[::1] data):
    """Count sound multi-byte characters and faults, and tell whether the former are beyond chance.

    Legacy text does not form accented Latin letters, common punctuation, or three characters in a row.
    """
    cdef Py_ssize_t at = 0, size = data.shape[0], sound = 0, faults = 0, start, previous = -2
    cdef int lead, trail, in_row = 0
    cdef uint64_t block
    cdef bint is_sure = False
    while at < size:
        if at + 8 <= size:
            memcpy(&block, &data[at], 8)
            if not block & 0x8080808080808080ULL:
                at += 8
                continue
        while at < size and data[at] < 128:
            at += 1
        while at < size and data[at] >= 128:
            start, lead = at, data[at]
            trail = (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0) if lead <= 0xF4 else 0
            at += 1
            while at < size and at - start <= trail and data[at] & 0xC0 == 0x80:
                at += 1
            if not trail or at - start <= trail or (trail > 1 and is_out_of_range(lead, data[start + 1])):
                faults += 1
                continue
            sound += 1
            in_row = in_row + 1 if start - previous <= 1 else 1
            is_sure |= (lead <= 0xC3) | (in_row >= 3) | ((lead == 0xE2) & (data[start + 1] == 0x80))
            previous = at - (at < size and data[at] != c" ")
    return sound, faults, is_sure


cdef inline bint is_out_of_range(int lead, int second) noexcept nogil:
    if second < 0xA0:
        return lead == 0xE0 or lead == (0xF0 if second < 0x90 else 0xF4)
    return lead == 0xED or lead == 0xF4


def sample(const uint8_t[::1] data):
    """Words with bytes above 127, so that each such byte value shows twice. A piece that was cut ends in LF."""
    cdef int seen[256]
    cdef Py_ssize_t at = 0, start, end, size = data.shape[0], done = 0, high = 0
    cdef bytearray pieces = bytearray()
    memset(seen, 0, sizeof(seen))
    while at < size and len(pieces) < SAMPLE_BYTES and high < SAMPLE_HIGH_BYTES:
        # While the sample is small, every word is welcome.
        if data[at] < 128 or (seen[data[at]] >= REPEATS and high > 40):
            at += 1
            continue
        start = end = at
        while start > done and not separates(data[start - 1]):
            start -= 1
        if at - start >= PIECE_BYTES:  # deep in unspaced text: an ASCII byte before, or an even offset, must do
            start = at if data[at - 1] < 128 else at - (at - start) % 2
        elif high < 20 and start > done and data[start - 1] == c" ":  # the word before tells of the language
            start -= 1
            while start > done and at - start < 24 and c"A" <= data[start - 1] <= c"z":
                start -= 1
        while end < size and end - start < PIECE_BYTES and not separates(data[end]):
            seen[data[end]] += 1
            high += data[end] >= 128
            end += 1
        pieces += data[start:end]
        pieces.append(10 if end - start >= PIECE_BYTES else 32)
        done = at = max(end, at + 1)
    return bytes(pieces)


def byte_costs(const uint8_t[::1] data, const uint8_t[::1] costs):
    """The number of bytes above 127, and their cost in nats under each row of 128 costs."""
    cdef int counts[128]
    cdef Py_ssize_t at, row
    cdef long long total, high = 0
    cdef list totals = []
    memset(counts, 0, sizeof(counts))
    for at in range(data.shape[0]):
        if data[at] >= 128:
            counts[data[at] - 128] += 1
            high += 1
    for row in range(costs.shape[0] // 128):
        total = 0
        for at in range(128):
            total += counts[at] * costs[row * 128 + at]
        totals.append(<double>total / NAT)
    return high, totals


def word_costs(Scorer scorer, str source, models, handicaps):
    """The lowest cost of the text's words under one of the models, with its handicap; and that model's index."""
    cdef int totals[MAX_COLUMNS]
    cdef Text text
    cdef Word word
    cdef const uint8_t *row
    cdef int model, least, shared = 0, index, best = 0
    cdef double cost, lowest = 1e18
    memset(totals, 0, sizeof(totals))
    open_text(&text, source)
    while text.at < text.end:
        if not next_word(&text, &word):
            break
        if word.end - word.start > word.length:  # the rest of a code word or a very long one is not free
            shared += 3 * NAT * (word.end - word.start - word.length)
        row = scorer.row(&word, &least)
        shared += least
        for model in range(scorer.width):
            totals[model] += min(row[model], <int>FOREIGN_WORD)
    for index in range(len(models)):
        model = models[index]
        if 0 <= model < scorer.width:
            cost = <double>(shared + totals[model]) / NAT + <double>handicaps[index]
            if cost < lowest:
                lowest, best = cost, index
    return lowest, best


def case_and_symbol_cost(str source, symbol_costs, tuning):
    """What the word models do not see. `symbol_costs` gives a character's cost beside 0, 1 and 2 letters."""
    cdef Py_UCS4 character, before = 32, after
    cdef Py_ssize_t at, size = len(source)
    cdef double total = 0, capital = tuning.capital, inner = tuning.inner_capital
    cdef bint opening = True
    for at in range(size):
        character = source[at]
        after = source[at + 1] if at + 1 < size else 32
        if Py_UNICODE_ISALPHA(character) and character not in "ªµºˇ":
            if Py_UNICODE_ISUPPER(character):
                if Py_UNICODE_ISLOWER(before):
                    total += inner
                elif Py_UNICODE_ISUPPER(before):
                    total += inner if Py_UNICODE_ISLOWER(after) else 0.3
                elif not opening:
                    total += capital
            opening = False
        elif character >= 127:
            total += symbol_costs[chr(character)][Py_UNICODE_ISALPHA(before) + Py_UNICODE_ISALPHA(after)]
        elif character < 32 and character not in "\t\n\r":
            total += 20
        elif character != 32:
            total += 1 if character in ",." else 4
            opening = opening or character in ".!?"
        before = character
    return total
