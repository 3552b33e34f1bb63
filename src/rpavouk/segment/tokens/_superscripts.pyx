"""Superscripts: an exponent belongs to its base, and a footnote mark is a token of its own."""

from rpavouk.segment._characters cimport DIGIT, LETTER, MARK, RAISED, skip
from rpavouk.segment._rules cimport UNIT

cdef enum:
    YEAR_DIGITS = 4


cdef Position raised_end(Position start, Rules rules) noexcept:
    """The end of the footnote marks that start here: ¹² or ²,³."""
    cdef Position end = skip(start, RAISED)
    while rules.roles(end).raised_joiner and (end + 1).classes & RAISED:
        end = skip(end + 1, RAISED)
    return end


cdef Position with_exponent(Position start, Position end, Rules rules) noexcept:
    """The end of a token together with its exponent, if it has one: 10⁹, x² and km², but not 1918¹ or town¹."""
    if end.classes & RAISED and is_base(start, end, rules):
        return skip(end, RAISED | MARK)
    return end


cdef bint is_base(Position start, Position end, Rules rules) noexcept:
    """Whether the token ends in a short number, a single letter or a unit."""
    cdef int classes = DIGIT if (end - 1).classes & DIGIT else LETTER
    cdef Position base = end
    while base > start and (base - 1).classes & classes:
        base -= 1
    if classes == DIGIT:
        return end - base < YEAR_DIGITS
    return end - base == 1 or (rules.on.unit_exponents and rules.lists(base, end) & UNIT)
