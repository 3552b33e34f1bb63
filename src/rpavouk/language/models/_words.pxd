from libc.stdint cimport int8_t, int16_t, uint8_t, uint32_t, uint64_t

cdef enum:
    MAX_LETTERS = 24  # of a word that count
    MAX_MODELS = 768
    MAX_TABLES = 3
    NAT = 8  # costs are negative logarithms, in eighths
    PLAIN = 0
    CAPITAL = 1
    CODE = 2  # part of an address, identifier or formula

cdef struct Text:
    int kind
    void *data
    Py_ssize_t at, end
    Py_ssize_t digits, signs  # met between words so far; the signs are those of program code

cdef struct Word:
    Py_ssize_t start, end
    int length, shape, size
    uint64_t key
    uint32_t letters[MAX_LETTERS]

cdef struct Table:
    const uint32_t *offsets
    const uint32_t *entries
    const int8_t *rows
    int bits, width, first, order, of_bytes
    Py_ssize_t entry_count, row_count

cdef void open_text(Text *text, str source) noexcept
cdef bint next_word(Text *text, Word *word) except -1

cdef class Scorer:
    cdef Table tables[MAX_TABLES]
    cdef int table_count
    cdef readonly int width
    cdef int16_t handicap[MAX_MODELS]
    cdef list buffers
    cdef const float[:, :, ::1] expected
    cdef uint8_t[::1] cache
    cdef const uint8_t *row(self, Word *word, int *least) noexcept
    cdef float misfit(self, int model, int length, int cost) noexcept
