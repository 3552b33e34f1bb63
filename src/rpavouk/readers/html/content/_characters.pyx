"""The features of a paragraph's letters and punctuation, but for its prose, which depends on its links."""

from cpython.unicode cimport Py_UNICODE_ISALPHA, Py_UNICODE_ISDIGIT, Py_UNICODE_ISLOWER, Py_UNICODE_ISUPPER
from libc.stdint cimport int8_t, uint8_t

from rpavouk.readers.html.content._features cimport ENDS_COLON, ENDS_CUT_OFF, ENDS_QUESTION, ENDS_SENTENCE, Text

from rpavouk.readers.html import definitions

cdef enum:
    CODE_POINTS = 0x110000
    # The bits of `marks`
    COMMA = 1
    STOP = 2
    SEPARATOR = 4
    COPYRIGHT = 8
    CURRENCY = 16
    QUOTE = 32

cdef dict settings = definitions.FEATURES
cdef Py_UCS4 FIRST_WIDE = settings["length"]["first_wide"]
cdef int WIDE_LENGTH = settings["length"]["wide_length"]
cdef str ELLIPSIS = settings["endings"]["ellipsis"]

# By code point. The pages of memory that stay zero cost nothing.
cdef uint8_t marks[CODE_POINTS]
cdef int8_t endings[CODE_POINTS]


cdef int describe_text(Text *features, str text) except -1:
    cdef int length = 0, letters = 0, capitals = 0, digits = 0, words = 1, commas = 0, stops = 0, separators = 0
    cdef Py_UCS4 character, last = 0
    cdef uint8_t mark, all_marks = 0
    features.colon_at = -1
    for character in text:
        length += WIDE_LENGTH if character >= FIRST_WIDE else 1
        if "a" <= character <= "z":
            letters += 1
        elif character == " ":
            words += 1
        elif Py_UNICODE_ISALPHA(character):
            letters += 1
            capitals += Py_UNICODE_ISUPPER(character)
        elif Py_UNICODE_ISDIGIT(character):
            digits += 1
        else:
            mark = marks[<int>character]
            commas += (mark & COMMA) != 0
            stops += (mark & STOP) != 0
            separators += (mark & SEPARATOR) != 0
            features.currencies += (mark & CURRENCY) != 0
            features.quotes += (mark & QUOTE) != 0
            all_marks |= mark
            if endings[<int>character] == ENDS_COLON and features.colon_at < 0:
                features.colon_at = length
        last = character
    features.length = length
    features.starts_small = Py_UNICODE_ISLOWER(text[0])
    features.letter_share = <float>letters / len(text)
    features.capitals_per_word = <float>capitals / words
    features.digit_share = <float>digits / len(text)
    features.commas = commas
    features.stops = stops
    features.separators_per_word = <float>separators / words
    features.comma_density = <float>commas / length
    features.ending = ENDS_CUT_OFF if text.endswith(ELLIPSIS) else endings[<int>last]
    features.has_copyright = (all_marks & COPYRIGHT) != 0
    return 0


cdef int fill_character_tables() except -1:
    bits = {"commas": COMMA, "stops": STOP, "separators": SEPARATOR, "copyright": COPYRIGHT}
    for name, bit in (bits | {"currencies": CURRENCY, "quotes": QUOTE}).items():
        for character in settings["marks"][name]:
            marks[ord(character)] |= <uint8_t>bit
    kinds = {"sentence": ENDS_SENTENCE, "colon": ENDS_COLON, "question": ENDS_QUESTION, "cut_off": ENDS_CUT_OFF}
    for name, ending in kinds.items():
        for character in settings["endings"][name]:
            endings[ord(character)] = ending
    return 0


fill_character_tables()
