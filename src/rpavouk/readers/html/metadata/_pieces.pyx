"""What stands inside a paragraph: its runs of text between tags, and its links."""

from libc.stdint cimport uint8_t

from rpavouk.readers.html._markup cimport (
    Attribute,
    StartTag,
    decoded,
    is_named,
    read_attribute,
    read_entity,
    start_tag_at,
    unescaped,
)
from rpavouk.readers.html._outline cimport ROOT
from rpavouk.readers.html._spans cimport contains, equals, find
from rpavouk.readers.html.metadata._survey cimport MAX_FIELD_PARAGRAPHS, Survey

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.tags import Role

cdef enum:
    MAX_STATED = 100  # bytes of an attribute that holds a date
    MAX_STATED_DEPTH = 4  # elements around a date's text that may state it
    MAX_PIECES = 100

cdef int DATED = marks.DATED, BLOCK = Role.BLOCK


cpdef list pieces_of(Survey survey, int at, int headline):
    cdef const uint8_t *run = survey.html + survey.block(at).start
    cdef const uint8_t *end = survey.html + survey.start_of(at + 1)
    cdef bytes paragraph = (<str>survey.paragraphs[at]).encode()
    cdef const uint8_t *text = paragraph
    cdef const uint8_t *text_end = text + len(paragraph)
    cdef const uint8_t *run_end
    cdef const uint8_t *after
    cdef int element, around
    cdef list found = []
    while run < end and text < text_end and len(found) < MAX_PIECES:
        run_end = find(run, end, c"<")
        after = skip_same(run, run_end, text, text_end)
        if after > text:
            element = survey.element_before(run - survey.html)
            while element != ROOT and survey.elements[element].end <= run - survey.html:
                element = survey.elements[element].parent
            around = survey.marks_around(element, headline, MAX_FIELD_PARAGRAPHS)
            found.append((decoded(text, after), around, stated_date(survey, element) if around & DATED else ""))
            text = after
        run = find(run_end, end, c">") + 1
    if text < text_end:
        found.append((decoded(text, text_end), 0, ""))
    return found


cdef const uint8_t *skip_same(
    const uint8_t *run, const uint8_t *run_end, const uint8_t *text, const uint8_t *text_end
) noexcept:
    """Pass the start of a paragraph's text if this run of HTML gave it, which a script or a comment did not."""
    cdef const uint8_t *at = text
    cdef uint8_t byte
    while run < run_end:
        byte = run[0]
        run += 1
        if byte == c"&":
            run += read_entity(run, run_end, &byte)
        if byte > c" ":
            at += at < text_end and at[0] == c" "
            if at == text_end or at[0] != byte:
                return text
            at += 1
    return at


cdef str stated_date(Survey survey, int element):
    cdef StartTag tag
    cdef Attribute attribute
    cdef const uint8_t *at
    cdef str title = ""
    cdef int _depth
    for _depth in range(MAX_STATED_DEPTH):
        if element == ROOT or survey.extents[element].count > MAX_FIELD_PARAGRAPHS:
            break
        tag = start_tag_of(survey, element)
        at = tag.name_end
        while at < tag.end:
            at = read_attribute(at, tag.end, &attribute)
            attribute.value_end = min(attribute.value_end, attribute.value + MAX_STATED)
            if is_named(&attribute, "datetime") or is_named(&attribute, "content"):
                return unescaped(attribute.value, attribute.value_end)
            if is_named(&attribute, "title") and survey.own_marks(element) & DATED:
                title = unescaped(attribute.value, attribute.value_end)
        element = survey.elements[element].parent
    return title


def links_with(Survey survey not None, bytes word not None, int limit):
    cdef list found = []
    cdef StartTag tag
    cdef int element, setting
    for element in range(ROOT + 1, survey.outline.element_count):
        tag = start_tag_of(survey, element)
        if equals(tag.name, tag.name_end, "a") and contains(tag.name, tag.end, word):
            setting = survey.marks_around(survey.elements[element].parent, -1, survey.size)
            found.append((unescaped(tag.name, tag.end), paragraph_beside(survey, element), setting))
            if len(found) == limit:
                break
    return found


cdef int paragraph_beside(Survey survey, int link) noexcept:
    cdef int holder = link
    while holder != ROOT and not survey.elements[holder].roles & BLOCK:
        holder = survey.elements[holder].parent
    if not survey.extents[holder].count:
        return -1
    return max(survey.paragraph_before(survey.elements[link].end), survey.extents[holder].first)


cdef inline StartTag start_tag_of(Survey survey, int element) noexcept:
    return start_tag_at(survey.html + survey.elements[element].start + 1, survey.end)
