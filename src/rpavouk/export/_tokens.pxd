"""A cursor over the tokens of tagged text. It yields no empty paragraph or sentence, whatever the bytes are."""

from libc.string cimport memchr, memset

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
    Span form  # still escaped
    Span language, sentence_language, paragraph_language
    Opening opens
    bint glued  # no space before it; never at the start of a paragraph
    Py_ssize_t count  # tokens read, this one included


cdef inline Cursor cursor_over(bytes tagged):
    cdef Cursor cursor
    memset(&cursor, 0, sizeof(cursor))
    cursor.at = tagged
    cursor.end = cursor.at + len(tagged)
    return cursor


cdef inline bint advance(Cursor *cursor) noexcept nogil:
    cdef const char *line
    cdef const char *close
    cdef const char *end
    cdef Span language
    cursor.opens = NOTHING if cursor.count else PARAGRAPH
    cursor.glued = False
    while cursor.at < cursor.end:
        line = close = cursor.at
        end = <const char *>memchr(line, c"\n", cursor.end - line)
        cursor.at = end + 1 if end else cursor.end
        if not end:
            end = cursor.end
        while close < end and close[0] != c">":
            close += 1
        if close == end or close - line < 2:
            continue
        language.start, language.size = line, 0
        if close - line > 10:  # <x lang="...">
            language.start, language.size = line + 9, close - line - 10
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
            cursor.paragraph_language = language
            cursor.sentence_language.size = 0
            cursor.opens = PARAGRAPH
    cursor.opens, cursor.glued = PARAGRAPH, False  # so the end closes what is open
    return False
