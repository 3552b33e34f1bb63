"""The parser of the tagged format: a cursor over its tokens.

It yields no empty paragraph or sentence, whatever the bytes are.
"""

from cpython.unicode cimport Py_UNICODE_ISALNUM
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcmp, memset

cdef enum Opening:
    NOTHING = 0
    SENTENCE = 1
    PARAGRAPH = 2

ctypedef struct Span:
    const char *start
    Py_ssize_t size

ctypedef struct Cursor:
    const char *at
    const char *end
    const char *paragraph_start  # of the latest <p>
    Span form  # still escaped
    Span language, sentence_language, paragraph_language
    Opening opens
    bint glued  # no space before it; never at the start of a paragraph
    Py_ssize_t count  # tokens read, this one included


cdef inline Cursor cursor_over(bytes tagged):
    cdef Cursor cursor
    memset(&cursor, 0, sizeof(cursor))
    cursor.at = cursor.paragraph_start = tagged
    cursor.end = cursor.at + len(tagged)
    return cursor


cdef inline Span attribute(const char *at, const char *close, const char *opening, Py_ssize_t size) noexcept nogil:
    """The value in a tag that follows `opening`, such as ` lang="`. Empty if the tag has no such attribute."""
    cdef Span value = Span(at, 0)
    while close - at > size:
        if memcmp(at, opening, size) == 0:
            value.start = at + size
            while value.start + value.size < close and value.start[value.size] != c'"':
                value.size += 1
            break
        at += 1
    return value


cdef inline bint advance(Cursor *cursor) noexcept nogil:
    """Move to the next token. False at the end."""
    cdef const char *line
    cdef const char *close
    cdef const char *end
    cdef Span language
    cursor.opens = NOTHING if cursor.count else PARAGRAPH
    cursor.glued = False
    while cursor.at < cursor.end:
        line = close = cursor.at
        while close < cursor.end and close[0] != c">" and close[0] != c"\n":
            close += 1
        end = close
        while end < cursor.end and end[0] != c"\n":  # lines are too short for memchr to pay
            end += 1
        cursor.at = end + (end < cursor.end)
        if close == end or close - line < 2:
            continue
        language = attribute(line + 2, close, b' lang="', 7)
        if line[1] == c"f" and close + 1 < end:
            cursor.form.start, cursor.form.size = close + 1, end - close - 1
            cursor.language = language
            cursor.glued = cursor.glued and cursor.opens != PARAGRAPH
            cursor.count += 1
            return True
        if line[1] == c"D":
            cursor.glued = True
        elif line[1] == c"s":
            cursor.sentence_language = language
            if cursor.opens == NOTHING:
                cursor.opens = SENTENCE
        elif line[1] == c"p":
            cursor.paragraph_start, cursor.paragraph_language = line, language
            cursor.sentence_language.size = 0
            cursor.opens = PARAGRAPH
    cursor.opens, cursor.glued = PARAGRAPH, False  # so the end closes what is open
    return False


cdef inline bint is_word(Span form) noexcept:
    """Whether the token has a letter or digit. A byte that is not UTF-8 passes for a letter of another encoding."""
    cdef const uint8_t *at = <const uint8_t *>form.start
    cdef const uint8_t *end = at + form.size
    cdef uint32_t code
    cdef int following
    while at < end:
        code = at[0]
        at += 1
        if c"a" <= (code | 0x20) <= c"z" or c"0" <= code <= c"9":
            return True
        if code == c"&":  # the letters of an entity are not the token's
            while at < end and at[0] != c";":
                at += 1
        elif code >= 0x80:
            following = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0)
            if not following or following > end - at:
                return True
            code &= 0x3F >> following
            for _ in range(following):
                if at[0] & 0xC0 != 0x80:
                    return True
                code = code << 6 | at[0] & 0x3F
                at += 1
            if Py_UNICODE_ISALNUM(code):
                return True
    return False
