"""Gathers the parts of a paragraph that may change its spelling. Only a paragraph with one costs a call to Python."""

cimport cython
from libc.stdint cimport uint8_t

from rpavouk.readers.html._markup cimport StartTag, decoded, unescaped
from rpavouk.readers.html._spans cimport contains, equals, find, lower, search, starts_with

from rpavouk.readers.html.inline.kinds import Kind
from rpavouk.readers.html.tags import Role

cdef enum:
    MAX_NOTE = 3  # digits of a link that is not raised
    MAX_ALT = 40  # bytes
    TAGS_AFTER_PICTURE = 6  # that are passed to find the text

cdef int RAISED = Role.RAISED, LOWERED = Role.LOWERED, BOX = Role.BOX, LOOSE_BOX = Role.LOOSE_BOX
cdef int TO_FRAGMENT = Role.TO_FRAGMENT


@cython.final
cdef class Parts:
    def __cinit__(self):
        self.found, self.last_note = [], -1

    cdef int add_element(
        self, const StartTag *tag, int roles, bint is_linked, bint in_raised, const uint8_t *text, int start, int end
    ) except -1:
        """An element that held the paragraph's bytes from `start` to `end` has closed."""
        if roles & TO_FRAGMENT and self.last_note < start and is_hanging_number(text, start, end):
            roles |= RAISED if in_raised or speaks_of_note(tag) else BOX  # it may be the button of a page
        if roles & (RAISED | LOWERED):
            if self.last_note >= start or start == end:  # it only wraps the marks
                return 0
            if is_linked:
                self.last_note = start
            kind = Kind.NOTE if is_linked else Kind.RAISED if roles & RAISED else Kind.LOWERED
            while self.found and self.found[len(self.found) - 1][0] >= start:
                self.found.pop()
            self.found.append((start, end, kind, ""))
        elif roles & BOX or (roles & LOOSE_BOX and start < end):
            self.found.append((start, end, Kind.BOX if roles & BOX else Kind.LOOSE_BOX, ""))
        return 0

    cdef int add_picture(self, const StartTag *tag, const uint8_t *end, int at) except -1:
        cdef const uint8_t *alt = find(search(tag.name_end, tag.end, ' alt="'), tag.end, c'"') + 1
        cdef const uint8_t *alt_end = find(alt, tag.end, c'"')
        if alt < alt_end <= alt + MAX_ALT and may_end_in_letter(alt, alt_end):
            kind = Kind.SPACED_PICTURE if is_space_next(tag.end + 1, end) else Kind.PICTURE
            self.found.append((at, at, kind, unescaped(alt, alt_end)))
        return 0

    cdef int clear(self) except -1:
        self.found, self.last_note = [], -1
        return 0

    cdef str spelt(self, const uint8_t *text, int size):
        """The paragraph's text, which ends the gathering."""
        cdef int start, end
        cdef list found = []
        cdef bint matters = False
        for start, end, kind, alt in self.found:
            start, end = min(start, size), min(end, size)
            found.append((start, end, kind, alt))
            if kind is Kind.BOX or kind is Kind.LOOSE_BOX:
                matters |= is_in_word(text, start, size) or is_in_word(text, end, size)
            else:
                matters = True
        self.clear()
        if not matters:
            return decoded(text, text + size)
        from rpavouk.readers.html.inline.spelling import respelt

        return respelt(text[:size], found)


cdef inline bint is_in_word(const uint8_t *text, int at, int size) noexcept nogil:
    return 0 < at < size and text[at - 1] > c" " and text[at] > c" "


cdef inline bint speaks_of_note(const StartTag *tag) noexcept nogil:
    cdef const uint8_t *at = tag.name_end
    return contains(at, tag.end, "note") or contains(at, tag.end, "fn") or contains(at, tag.end, "ftn")


cdef inline bint is_hanging_number(const uint8_t *text, int start, int end) noexcept nogil:
    """Whether a link's text is a short number that hangs on the word or the stop before it."""
    cdef int at
    if not start or not 0 < end - start <= MAX_NOTE or text[start - 1] <= c" " or text[start - 1] in b"[(#-/|":
        return False
    for at in range(start, end):
        if not c"0" <= text[at] <= c"9":
            return False
    return True


cdef inline bint may_end_in_letter(const uint8_t *alt, const uint8_t *end) noexcept nogil:
    """Whether the last word has one letter, or is a lone `Ch`. From 0xE2 on, bytes begin marks or ideographs."""
    cdef const uint8_t *at = end
    cdef int letters = 0
    while at > alt and (at - 1)[0] != c" ":
        at -= 1
        letters += c"a" <= lower(at[0]) <= c"z" or 0xC3 <= at[0] < 0xE2
        letters -= 4 * starts_with(at, end, "&quot;")
    return letters == 1 or equals(alt, end, "Ch") or equals(alt, end, "CH")


cdef inline bint is_space_next(const uint8_t *at, const uint8_t *end) noexcept nogil:
    cdef int tags = 0
    while at < end and at[0] == c"<" and tags < TAGS_AFTER_PICTURE:
        at, tags = find(at, end, c">") + 1, tags + 1
    return at < end and (at[0] <= c" " or starts_with(at, end, "&nbsp;"))
