"""Emoji sequences and emoticons."""

from rpavouk.segment._characters cimport ALPHANUMERIC, CLOSING_BRACKET, MARK, SPACE, skip, skip_repeats
from rpavouk.segment._rules cimport LISTED_EMOTICON, Roles

cdef enum:
    ZERO_WIDTH_JOINER = 0x200D
    SHORTEST_BARE_SMILE = 3  # two brackets often close two parentheses
    LONGEST_LISTED = 8  # characters


cdef Position emoji_end(Position start, Rules rules) noexcept:
    """The end of the flag, or of the emoji with its modifiers and all that is joined to it, that starts here."""
    cdef Position at = start + 1
    if rules.roles(start).flag_letter:
        return at + 1 if rules.roles(at).flag_letter else at
    at = skip(at, MARK)
    while (at - 1).code == ZERO_WIDTH_JOINER and not at.classes & (SPACE | ALPHANUMERIC):
        at = skip(at + 1, MARK)
    return at


cdef Position emoticon_end(Position start, Rules rules) noexcept:
    """The end of the emoticon that starts here, or NULL."""
    cdef const Roles *roles = rules.roles(start)
    cdef Position end = listed_end(start, rules)
    if end:
        return end
    if roles.bare_smile:
        return bare_smile_end(start, rules)
    if roles.eyes:
        end = sideways_face_end(start, rules)
    elif roles.upright_eye:
        end = upright_face_end(start, rules)
    return end if end and not end.classes & ALPHANUMERIC else NULL


cdef bint is_spelt_emoticon(Position start, Position end, Rules rules) noexcept:
    """xD, between spaces. The word ends in a capital."""
    return (start - 1).code == c" " and end.code == c" " and rules.lists(start, end) & LISTED_EMOTICON


cdef inline Position listed_end(Position start, Rules rules) noexcept:
    """<3, between spaces."""
    cdef Position end = start + 1
    if (start - 1).code != c" ":
        return NULL
    while end.code != c" ":
        if end - start == LONGEST_LISTED:
            return NULL
        end += 1
    return end if rules.lists(start, end) & LISTED_EMOTICON else NULL


cdef Position sideways_face_end(Position eyes, Rules rules) noexcept:
    """:-) and ;)))"""
    cdef Position mouth = eyes + 2 if rules.roles(eyes + 1).nose else eyes + 1
    cdef bint is_clear = (eyes - 1).code == c" " or mouth > eyes + 1
    if rules.roles(mouth).mouth or (rules.roles(mouth).doubtful_mouth and is_clear):
        return skip_repeats(mouth)
    return NULL


cdef Position upright_face_end(Position eye, Rules rules) noexcept:
    """^^ and ^_^"""
    cdef Position other_eye = eye + 2 if rules.roles(eye + 1).upright_mouth else eye + 1
    return other_eye + 1 if other_eye.code == eye.code else NULL


cdef Position bare_smile_end(Position start, Rules rules) noexcept:
    """)))"""
    cdef Position end
    if not rules.on.group_stops or (start - 1).classes & CLOSING_BRACKET:
        return NULL
    end = skip_repeats(start)
    return end if end - start >= SHORTEST_BARE_SMILE else NULL
