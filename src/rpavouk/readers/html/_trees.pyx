"""Evaluates boosted decision trees. trees.py describes their arrays."""

from libc.math cimport exp
from libc.stdint cimport uint8_t

cdef enum:
    LEVELS = 6
    SLOTS = 1 << LEVELS
    # This many rows go down a tree side by side, so that the processor need not wait for each look-up.
    LANES = 8
    # After each round of this many trees, rows with lower log odds may be given up. Most of a page's rows are menus.
    ROUND = 20
    GIVEN_UP = -4

DEPTH = LEVELS


def predict(
    const float[:, ::1] rows,
    const uint8_t[::1] columns,
    const float[::1] thresholds,
    const float[::1] leaves,
    wanted=None,
    bint gives_up=False,
):
    wanted = range(rows.shape[0]) if wanted is None else wanted
    cdef Py_ssize_t count = len(wanted), trees = leaves.shape[0] // SLOTS, first, lane, tree, start, at, live = count
    cdef const float *batch[LANES]
    cdef float gains[LANES]
    if not columns.shape[0] == thresholds.shape[0] == leaves.shape[0]:
        raise ValueError("the trees' arrays differ in length")
    if not count:
        return []
    cdef float[::1] log_odds = memoryview(bytearray(count * sizeof(float))).cast("f")
    cdef int[::1] row_numbers = memoryview(bytearray(count * sizeof(int))).cast("i")
    cdef int[::1] places = memoryview(bytearray(count * sizeof(int))).cast("i")  # of the live rows, in `wanted`
    for at in range(count):
        row_numbers[at], places[at] = wanted[at], at
        if not 0 <= row_numbers[at] < rows.shape[0]:
            raise IndexError("there is no such row")
    for start in range(0, trees, ROUND):
        for first in range(0, live, LANES):
            for lane in range(LANES):
                batch[lane] = &rows[row_numbers[places[min(first + lane, live - 1)]], 0]  # spare lanes repeat a row
                gains[lane] = 0
            for tree in range(start, min(start + ROUND, trees)):
                add_leaves(batch, &columns[tree * SLOTS], &thresholds[tree * SLOTS], &leaves[tree * SLOTS], gains)
            for lane in range(min(<Py_ssize_t>LANES, live - first)):
                log_odds[places[first + lane]] += gains[lane]
        if gives_up:
            live = keep_hopeful(&places[0], live, &log_odds[0])
    return [1 / (1 + exp(-log_odds[at])) for at in range(count)]


cdef inline Py_ssize_t keep_hopeful(int *places, Py_ssize_t count, const float *log_odds) noexcept nogil:
    cdef Py_ssize_t at, kept = 0
    for at in range(count):
        if log_odds[places[at]] >= GIVEN_UP:
            places[kept] = places[at]
            kept += 1
    return kept


cdef inline void add_leaves(
    const float **batch, const uint8_t *columns, const float *thresholds, const float *leaves, float *log_odds
) noexcept nogil:
    """Send each row of a batch down one tree, and add the leaf that it reaches to its log odds."""
    cdef unsigned int nodes[LANES]
    cdef unsigned int node
    cdef Py_ssize_t lane, _
    for lane in range(LANES):
        nodes[lane] = 1
    for _ in range(LEVELS):
        for lane in range(LANES):
            node = nodes[lane]
            nodes[lane] = 2 * node + (batch[lane][columns[node]] > thresholds[node])
    for lane in range(LANES):
        log_odds[lane] += leaves[<Py_ssize_t>nodes[lane] - SLOTS]
