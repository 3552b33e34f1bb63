"""Numbers: groups of digits and what joins them, as in 1,250.50, 2 001 and 12/25/2026."""

from rpavouk.segment._characters cimport DIGIT, LETTER, skip

cdef enum:
    THOUSANDS_DIGITS = 3
    DAY_OR_MONTH_DIGITS = 2  # at most
    AREA_CODE_DIGITS = 3  # at most, in a telephone number; the part after it has more

# A group of digits that may continue a number.
cdef struct Group:
    Position joint  # the character before it
    Position end
    Position first_joint  # the character after the number's first group
    Py_ssize_t digits, digits_before
    bint only_spaces_before  # no other character has joined the number's groups


cdef Position number_end(Position start, Rules rules) noexcept:
    """The end of the number whose first digit is at `start`."""
    cdef Group group
    group.joint = group.first_joint = skip(start, DIGIT)
    group.digits_before, group.only_spaces_before = group.joint - start, True
    while (group.joint + 1).classes & DIGIT:
        group.end = skip(group.joint + 1, DIGIT)
        group.digits = group.end - (group.joint + 1)
        if not continues_number(&group, rules):
            break
        group.only_spaces_before &= group.joint.code == c" "
        group.joint, group.digits_before = group.end, group.digits
    return group.joint


cdef bint continues_number(const Group *group, Rules rules) noexcept:
    if group.joint.code == c" ":
        return rules.on.spaced_numbers and is_thousands(group)
    if group.joint.code == c"/":
        return rules.on.dates and (is_one_of_three(group) or is_day_and_month(group))
    if group.joint.code == c"-":
        return rules.on.number_ranges or (rules.on.dates and (is_one_of_three(group) or is_telephone_number(group)))
    return rules.roles(group.joint).number_joiner


cdef bint is_thousands(const Group *group) noexcept:
    """2 001, but not 1999 200, 1,5 200 or 2 100m."""
    if not group.only_spaces_before or group.end.classes & LETTER:
        return False
    return group.digits_before <= THOUSANDS_DIGITS and group.digits == THOUSANDS_DIGITS


cdef bint is_one_of_three(const Group *group) noexcept:
    """Whether the same joint comes again or came first, as in 12/25/2026 and 713-555-0100."""
    if group.end.code == group.joint.code:
        return True
    return group.joint > group.first_joint and group.first_joint.code == group.joint.code


cdef bint is_day_and_month(const Group *group) noexcept:
    return group.digits_before <= DAY_OR_MONTH_DIGITS and group.digits <= DAY_OR_MONTH_DIGITS


cdef bint is_telephone_number(const Group *group) noexcept:
    """555-0100, but not the range 1990-1995."""
    return group.digits_before <= AREA_CODE_DIGITS < group.digits
