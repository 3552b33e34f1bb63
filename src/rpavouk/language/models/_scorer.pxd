from libc.stdint cimport int8_t, int16_t, uint8_t, uint32_t

from rpavouk.language.models._words cimport MAX_LETTERS, Word

cdef enum:
    NAT = 8  # as in table.py
    MAX_TABLES = 3  # the bundle, a folder's word models, and its bare trigram models
    MAX_TABLE_WIDTH = 256
    MAX_COLUMNS = MAX_TABLES * MAX_TABLE_WIDTH

cdef struct Table:
    const uint32_t *offsets
    const uint32_t *entries
    const int8_t *rows
    int bits, width, first_column, order, of_bytes
    Py_ssize_t entry_count, row_count

cdef struct UsualCost:
    float mean, deviation

cdef class Scorer:
    cdef readonly int width
    cdef Table tables[MAX_TABLES]
    cdef int table_count
    cdef int16_t penalties[MAX_COLUMNS]
    cdef UsualCost usual_costs[MAX_COLUMNS][MAX_LETTERS]
    cdef uint8_t *cache
    cdef list buffers  # they keep alive what the pointers point to

    cdef add_table(self, source)
    cdef const uint8_t *row(self, const Word *word, int *least) noexcept
    cdef float z_score(self, int column, int length, int cost) noexcept
