"""Gender-inclusive spelling: Leser:innen, Lehrer/-in, étudiant·e·s, salarié(e)s, přišel/a, amig@s."""

from rpavouk.segment._characters cimport IN_WORD, LETTER, LOWER, UPPER, skip
from rpavouk.segment._rules cimport INCLUSIVE_ENDING, INCLUSIVE_PLURAL

cdef enum:
    SHORTEST_STEM = 2  # un/e
    LONG_ENDING = 5  # an ending of so many letters may go on as a compound: Leser:innenbrief


cdef Position inclusive_end(Position start, Position sign, Rules rules) noexcept:
    """The end of the ending that the character at `sign` adds to the word, with its plural; or NULL."""
    cdef Position end
    if sign - start < SHORTEST_STEM or not (sign - 1).classes & LETTER:
        return NULL
    if rules.roles(sign).inclusive_letter:
        end = skip(sign + 1, IN_WORD)
        return end if end == sign + 1 or rules.lists(sign + 1, end) & INCLUSIVE_PLURAL else NULL
    end = ending_end(sign, rules)
    return with_plural(sign, end, rules) if end else NULL


cdef Position ending_end(Position sign, Rules rules) noexcept:
    cdef Position first = sign + 2 if (sign + 1).code == c"-" else sign + 1
    cdef Position end = skip(first, IN_WORD)
    cdef bint is_long = end - first >= LONG_ENDING and rules.lists(first, first + LONG_ENDING) & INCLUSIVE_ENDING
    if not (is_long or rules.lists(first, end) & INCLUSIVE_ENDING):
        return NULL
    # Leser:Innen and LESER:IN, but not Thema:In or PC/in
    if not (is_long or (sign - 1).classes & first.classes & (LOWER | UPPER)):
        return NULL
    if sign.code == c"(":
        return end + 1 if end.code == c")" else NULL
    return end


cdef inline Position with_plural(Position sign, Position end, Rules rules) noexcept:
    """ami.e.s and ami(e)s"""
    cdef Position first = end + 1 if end.code == sign.code else end
    cdef Position plural_end = skip(first, IN_WORD)
    if not rules.lists(first, plural_end) & INCLUSIVE_PLURAL:
        return end
    if end.code == c"(":
        return plural_end + 1 if plural_end.code == c")" else end
    return plural_end
