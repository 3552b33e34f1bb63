"""The table of each character's classes, which is filled as characters are met."""

from libc.stdint cimport uint32_t

import unicodedata

from rpavouk.segment.characters import class_ranges

cdef uint32_t table[CODE_POINTS]


cdef const uint32_t *class_table() noexcept:
    return table


cdef uint32_t classify(uint32_t code) except 0:
    """Find a character's classes, and enter them in the table."""
    cdef str character = chr(code), category = unicodedata.category(character)
    cdef uint32_t classes = KNOWN | main_classes(character, category)
    if category[0] == "M" or is_in("composing", character) or not unicodedata.is_normalized("NFC", character):
        classes |= UNSTABLE
    if is_in("apostrophe", character):
        classes |= APOSTROPHE
    table[code] = classes
    return classes


cdef uint32_t main_classes(str character, str category) except? 0:
    if category == "Cs" or is_in("invisible", character):
        return INVISIBLE
    if character.isspace():
        return SPACE if character == " " else SPACE | ODD_SPACE
    if category[0] == "M" or is_in("extender", character):
        return MARK
    if category[0] == "L" or category == "Nl":
        return LETTER | letter_classes(character)
    if category == "Nd":
        return DIGIT
    if is_in("quote", character):
        return QUOTE
    return symbol_classes(character, category)


cdef uint32_t letter_classes(str character) except? 0:
    cdef uint32_t classes = UNSPACED if is_in("unspaced", character) else 0
    if character.isupper():
        classes |= UPPER
    if character.islower():
        classes |= LOWER
    return classes


cdef uint32_t symbol_classes(str character, str category) except? 0:
    cdef uint32_t classes = EMOJI if is_in("emoji", character) else 0
    if is_in("raised", character):
        classes |= RAISED
    if category == "Ps" or is_in("opening_bracket", character):
        classes |= OPENING_BRACKET
    if category == "Pe":
        classes |= CLOSING_BRACKET
    return classes


cdef bint is_in(str name, str character) except -1:
    cdef uint32_t first, last, code = ord(character)
    for first, last in <list>class_ranges(name):
        if first <= code <= last:
            return True
    return False
