"""Finding the words of a text, and what each costs under every model. table.py describes the tables."""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_KIND, PyUnicode_READ

import contextlib
import mmap
import unicodedata

cdef extern from *:
    """
    /* In C and out of line: otherwise the compiler fears that the two overlap, and does not vectorise. */
    __attribute__((noinline)) static void add_row(short *restrict costs, const signed char *restrict row, int width) {
        for (int model = 0; model < width; model++) costs[model] += row[model];
    }
    """
    void add_row(int16_t *costs, const int8_t *row, int width) nogil
    void __builtin_prefetch(const void *) nogil

cdef enum:
    CACHE_SLOTS = 65536
    SLOT_HEAD = 16  # bytes before a cached row: the word's key, and its least cost
    UNSEEN_SYMBOL = 14 * NAT
    DENSE = 255
    # A character's entry: its lower-case code, and these.
    CODE_POINT = 0x1FFFFF
    KNOWN = 1 << 21
    LETTER = 1 << 22
    UPPER = 1 << 23
    DIGIT = 1 << 24
    GLUE = 1 << 25
    SYLLABLE = 1 << 26  # an ideograph or kana: a word by itself
    SIGN = 1 << 28
    UNSPACED = 1 << 27  # Thai and its like: cut into pieces of three

cdef uint64_t MULTIPLIER = 0x9E3779B97F4A7C15ULL
cdef uint64_t WORD_SEED = 0x5851F42D4C957F2DULL
cdef uint32_t characters[0x110000]  # filled as they are met


cdef uint32_t describe(uint32_t code) except 0:
    cdef str character = chr(code), category = unicodedata.category(character)
    cdef uint32_t entry = KNOWN | <uint32_t>ord(character.lower()[0])
    if category[0] in "LM" and code not in (0xAA, 0xB5, 0xBA, 0x2C7) and not 0xFE00 <= code <= 0xFE0F:
        entry |= LETTER | (UPPER if character.isupper() else 0)
        if 0x3040 <= code <= 0x9FFF or 0xF900 <= code <= 0xFAFF or 0xFF66 <= code <= 0xFF9F or code >= 0x20000:
            entry |= SYLLABLE
        elif 0xE00 <= code <= 0xEFF or 0x1000 <= code <= 0x109F or 0x1780 <= code <= 0x17FF:
            entry |= UNSPACED
    elif category == "Nd":
        entry |= DIGIT | GLUE
    elif character in "/\\_@=<>{}$#|~^":
        entry |= GLUE | (SIGN if character in "={}" else 0)
    characters[code] = entry
    return entry


cdef inline uint32_t entry_at(Text *text, Py_ssize_t at) except 0:
    cdef uint32_t code = PyUnicode_READ(text.kind, text.data, at) if 0 <= at < text.end else 32
    return characters[code] if characters[code] else describe(code)


cdef inline uint64_t extend(uint64_t key, uint32_t symbol) noexcept nogil:
    key = (key ^ symbol) * MULTIPLIER
    return (key ^ (key >> 29)) * MULTIPLIER


cdef void open_text(Text *text, str source) noexcept:
    text.kind, text.data = PyUnicode_KIND(source), PyUnicode_DATA(source)
    text.at, text.end, text.digits, text.signs = 0, len(source), 0, 0


cdef bint next_word(Text *text, Word *word) except -1:
    cdef Py_ssize_t at = text.at
    cdef uint32_t entry = 0, script, after
    cdef uint64_t key = WORD_SEED
    cdef int length = 0, longest
    while at < text.end:
        entry = entry_at(text, at)
        if entry & LETTER:
            break
        text.digits += (entry & DIGIT) != 0
        text.signs += (entry & SIGN) != 0
        at += 1
    text.at = word.start = at
    if at >= text.end:
        return False
    script = entry & (LETTER | SYLLABLE | UNSPACED)
    longest = 1 if script & SYLLABLE else 3 if script & UNSPACED else -1
    word.shape = CAPITAL if entry & UPPER else PLAIN
    while entry & (LETTER | SYLLABLE | UNSPACED) == script and length != longest:
        if length < MAX_LETTERS:
            word.letters[length] = entry & CODE_POINT
            key = extend(key, entry & CODE_POINT)
            length += 1
        at += 1
        entry = entry_at(text, at)
    word.key, word.length = key, length
    # A syllable says about as much as three letters.
    word.size = 3 * length if script & SYLLABLE or 0xAC00 <= word.letters[0] <= 0xD7A3 else length + 1
    if word.letters[0] < 128:
        after = entry & CODE_POINT
        if (entry | entry_at(text, word.start - 1)) & GLUE or (
            after in (c".", c"(", c":") and is_ascii_code(entry_at(text, at + 1))
        ):
            word.shape = CODE
            while 32 < entry & CODE_POINT < 128:
                at += 1
                entry = entry_at(text, at)
    text.at = word.end = at
    return True


cdef inline bint is_ascii_code(uint32_t entry) noexcept:
    return entry & CODE_POINT < 128 and not entry & UPPER and (entry & (LETTER | GLUE) or entry & CODE_POINT == c")")


def words_of(str source):
    """The lower-case words as the models see them."""
    cdef Text text
    cdef Word word
    cdef list found = []
    open_text(&text, source)
    while next_word(&text, &word):
        if word.shape != CODE:
            found.append(PyUnicode_FromKindAndData(4, word.letters, word.length))
    return found


cdef int spell(const Word *word, bint as_bytes, uint32_t *symbols) noexcept nogil:
    """The word between its start mark (1) and end mark (2), in characters or in UTF-8 bytes."""
    cdef int count = 1, index, trail
    cdef uint32_t code
    symbols[0] = 1
    for index in range(word.length):
        code = word.letters[index]
        trail = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF) if as_bytes else 0
        symbols[count] = ((0xFF80 >> trail) & 0xFF) | (code >> (6 * trail)) if trail else code
        count += 1
        while trail:
            trail -= 1
            symbols[count] = 0x80 | ((code >> (6 * trail)) & 63)
            count += 1
    symbols[count] = 2
    return count + 1


cdef void find_costs(const Table *table, const Word *word, int16_t *costs) noexcept nogil:
    cdef uint32_t symbols[4 * MAX_LETTERS + 2]
    cdef uint64_t keys[5 * (4 * MAX_LETTERS + 2) + 1]
    cdef uint64_t key
    cdef uint32_t entry, mark
    cdef const int8_t *rows[5 * (4 * MAX_LETTERS + 2)]
    cdef const int8_t *row
    cdef int width = table.width, dense = 0, word_entries = 0, offset
    cdef uint32_t of_word[256]
    cdef int length = spell(word, table.of_bytes, symbols), count = 0, start, index, model, shift = 64 - table.bits
    cdef Py_ssize_t at, end
    for start in range(length):
        key = 0
        for index in range(start, min(start + table.order, length)):
            key = keys[count] = extend(key, symbols[index])
            count += 1
    keys[count] = word.key
    # Each look-up misses the processor's cache twice, so all are asked for before any is needed.
    for index in range(count + 1):
        __builtin_prefetch(table.offsets + (keys[index] >> shift))
    for index in range(count + 1):
        __builtin_prefetch(table.entries + table.offsets[keys[index] >> shift])
    for model in range(width):
        costs[model] = UNSEEN_SYMBOL * (length - 1)
    for index in range(count + 1):
        key = keys[index]
        at, end = table.offsets[key >> shift], min(<Py_ssize_t>table.offsets[(key >> shift) + 1], table.entry_count)
        mark = (key >> (shift - 16)) & 0xFFFF
        while at < end and table.entries[at] >> 16 < mark:
            at += 1
        while at < end and table.entries[at] >> 16 == mark:
            entry = table.entries[at]
            model = (entry >> 8) & 0xFF
            at += 1
            if model == DENSE and at < end:
                start = (entry & 0xFF) << 16 | (table.entries[at] & 0xFFFF)
                if start < table.row_count and index < count:
                    row = rows[dense] = table.rows + <Py_ssize_t>start * width
                    dense += 1
                    for offset in range(0, width + 48, 64):
                        __builtin_prefetch(row + offset)
                break
            if model < width:
                if index < count:
                    costs[model] += <int8_t>(entry & 0xFF)
                elif word_entries < 256:
                    of_word[word_entries] = entry
                    word_entries += 1
    for index in range(dense):
        add_row(costs, rows[index], width)
    for index in range(word_entries):
        model = (of_word[index] >> 8) & 0xFF
        costs[model] = min(costs[model], <int16_t>(of_word[index] & 0xFF))


@cython.final
cdef class Scorer:
    def __init__(self, tables, active, expected):
        cdef const uint32_t[::1] offsets, entries
        cdef const int8_t[::1] rows
        cdef Table *table
        if not 0 < len(tables) <= MAX_TABLES or sum([each.width for each in tables]) != len(active):
            raise ValueError("the tables do not match the models")
        self.buffers, self.expected = [], expected
        for each in tables:
            offsets, entries, rows = each.offsets, each.entries, each.rows
            if not (0 < each.bits < 32 and 0 < each.width <= 256 and 0 < each.order <= 5):
                raise ValueError("the table's header is damaged")
            if len(offsets) != (1 << each.bits) + 1 or not len(entries) or not len(rows):
                raise ValueError("the table is cut short")
            self.buffers += [offsets, entries, rows]
            table = &self.tables[self.table_count]
            table.offsets, table.entries, table.rows = &offsets[0], &entries[0], &rows[0]
            table.bits, table.width, table.order, table.of_bytes = each.bits, each.width, each.order, each.of_bytes
            table.entry_count, table.row_count, table.first = len(entries), len(rows) // each.width, self.width
            self.width += each.width
            self.table_count += 1
        if tuple(expected.shape) != (self.width, MAX_LETTERS, 2):
            raise ValueError("the expected costs do not match the models")
        for model in range(self.width):
            self.handicap[model] = 0 if active[model] else 15000
        self.cache = memory = mmap.mmap(-1, CACHE_SLOTS * (SLOT_HEAD + self.width), flags=mmap.MAP_PRIVATE)
        with contextlib.suppress(AttributeError, OSError):  # only Linux has it
            memory.madvise(mmap.MADV_HUGEPAGE)

    cdef const uint8_t *row(self, Word *word, int *least) noexcept:
        """Each model's cost above `least`, that of the best. It is valid until the next call."""
        cdef uint64_t *slot = <uint64_t *>&self.cache[(word.key >> 32) % CACHE_SLOTS * (SLOT_HEAD + self.width)]
        cdef uint8_t *row = <uint8_t *>slot + SLOT_HEAD
        cdef int16_t costs[MAX_MODELS]
        cdef int16_t low = 32767, above
        cdef int index, width = self.width
        __builtin_prefetch(row + 64)
        __builtin_prefetch(row + 128)
        if slot[0] != word.key:
            for index in range(self.table_count):
                find_costs(&self.tables[index], word, costs + self.tables[index].first)
            for index in range(width):
                costs[index] += self.handicap[index]
                low = min(low, costs[index])
            for index in range(width):
                above = costs[index] - low
                row[index] = 255 if above > 255 else above
            slot[0], slot[1] = word.key, max(low, 0)
        least[0] = slot[1]
        return row

    cdef float misfit(self, int model, int length, int cost) noexcept:
        """Standard deviations above what a word of this length usually costs in the model's own language."""
        cdef float deviation = (cost - self.expected[model, length - 1, 0]) / self.expected[model, length - 1, 1]
        return min(max(deviation, -1.0), 3.0)

    def costs(self, str source, int model):
        """The cost of each word of the text under one model, in nats."""
        cdef Text text
        cdef Word word
        cdef int least, above
        cdef list found = []
        if not 0 <= model < self.width:
            raise IndexError(model)
        open_text(&text, source)
        while next_word(&text, &word):
            above = self.row(&word, &least)[model]
            found.append((above + <double>least) / NAT)
        return found
