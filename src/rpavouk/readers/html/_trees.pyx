"""Evaluates boosted decision trees. trees.py describes their arrays."""

from libc.math cimport exp
from libc.stdint cimport uint8_t

cdef enum:
    LEVELS = 6
    SLOTS = 1 << LEVELS
    # This many rows go down a tree side by side, so that the processor need not wait for each look-up.
    LANES = 8

DEPTH = LEVELS


def predict(const float[:, ::1] rows, const uint8_t[::1] columns, const float[::1] thresholds, const float[::1] leaves):
    cdef Py_ssize_t count = rows.shape[0], first, lane, tree, start
    cdef const float *batch[LANES]
    cdef float log_odds[LANES]
    cdef list probabilities = []
    if not columns.shape[0] == thresholds.shape[0] == leaves.shape[0]:
        raise ValueError("the trees' arrays differ in length")
    for first in range(0, count, LANES):
        for lane in range(LANES):
            batch[lane] = &rows[min(first + lane, count - 1), 0]  # spare lanes repeat the last row
            log_odds[lane] = 0
        for tree in range(leaves.shape[0] // SLOTS):
            start = tree * SLOTS
            add_leaves(batch, &columns[start], &thresholds[start], &leaves[start], log_odds)
        for lane in range(min(<Py_ssize_t>LANES, count - first)):
            probabilities.append(1 / (1 + exp(-log_odds[lane])))
    return probabilities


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
