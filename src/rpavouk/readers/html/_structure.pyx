"""How a page's paragraphs hang together, and where they link."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from rpavouk.readers.html._markup cimport (
    Attribute,
    StartTag,
    decoded,
    is_named,
    mentions,
    read_attribute,
    start_tag_at,
    unescaped,
)
from rpavouk.readers.html._outline cimport ROOT, Block, Element, Outline
from rpavouk.readers.html._spans cimport find, hash_of, named

cdef uint64_t ANCHOR = named(b"a")

cdef enum:
    MAX_LABEL_BYTES = 200
    MAX_MARKUP_BYTES = 2000  # read in search of a label
    MAX_ADDRESS_BYTES = 2000
    PLACE_MULTIPLIER = 16777619


def joins_of(Outline outline not None):
    cdef const Element *elements = outline.elements
    cdef int index, one, other
    cdef list joins = [0] * outline.block_count
    for index in range(1, outline.block_count):
        one, other = outline.blocks[index - 1].holder, outline.blocks[index].holder
        while one != other:
            if one > other:
                one = elements[one].parent
            else:
                other = elements[other].parent
        joins[index] = elements[one].depth
    return joins


def linked_shares_of(Outline outline not None):
    cdef const Block *block
    cdef int index
    cdef list shares = [0.0] * outline.block_count
    for index in range(outline.block_count):
        block = &outline.blocks[index]
        if block.link:
            shares[index] = min(<double>block.linked / block.size, 1.0)
    return shares


def anchors_of(Outline outline not None, int offset, int limit):
    cdef const uint8_t *html = outline.html
    cdef const uint8_t *end = html + len(outline.html)
    cdef const Element *element
    cdef uint32_t[::1] places = memoryview(bytearray(sizeof(uint32_t) * outline.element_count)).cast("I")
    cdef int index, at, following = 0, count = 0  # `following` is the first paragraph that begins after the tag
    cdef bint opens
    cdef StartTag tag
    cdef dict found = {}
    for index in range(ROOT + 1, outline.element_count if outline.block_count else 0):
        element = &outline.elements[index]
        tag = start_tag_at(html + element.start + 1, end)
        places[index] = places[element.parent] * PLACE_MULTIPLIER + kind_of(&tag)
        if element.name != ANCHOR or count == limit or not (address := address_in(&tag)):
            continue
        while following < outline.block_count and outline.blocks[following].start < element.start:
            following += 1
        opens = following < outline.block_count and outline.blocks[following].start < element.end
        label = label_in(tag.end + 1, html + element.end)
        at = following if opens else max(following - 1, 0) if label else nearest(outline, index, following)
        found.setdefault(places[index], []).append((at + offset, address, label, opens, is_bookmark(&tag)))
        count += 1
    return list(found.values())


cdef uint32_t kind_of(const StartTag *tag) noexcept:
    """A hash of the tag and its first class, without the digits by which `post-12` differs from `post-13`."""
    cdef uint32_t kind = <uint32_t>hash_of(tag.name, tag.name_end)
    cdef Attribute classes = attribute_of(tag, "class")
    cdef const uint8_t *at = classes.value
    while at < classes.value_end and at[0] != c" ":
        if not c"0" <= at[0] <= c"9":
            kind = kind * PLACE_MULTIPLIER + at[0]
        at += 1
    return kind


cdef str address_in(const StartTag *tag):
    cdef Attribute href = attribute_of(tag, "href")
    if href.value_end - href.value > MAX_ADDRESS_BYTES:
        return ""
    return unescaped(href.value, find(href.value, href.value_end, c"#"))


cdef bint is_bookmark(const StartTag *tag) noexcept:
    cdef Attribute rel = attribute_of(tag, "rel")
    return mentions(&rel, "bookmark")


cdef Attribute attribute_of(const StartTag *tag, const char *key) noexcept:
    """Its value is empty if the tag has no such attribute."""
    cdef const uint8_t *at = tag.name_end
    cdef Attribute attribute
    while at < tag.end:
        at = read_attribute(at, tag.end, &attribute)
        if is_named(&attribute, key):
            return attribute
    attribute.key = attribute.key_end = attribute.value = attribute.value_end = tag.end
    return attribute


cdef str label_in(const uint8_t *at, const uint8_t *end):
    cdef uint8_t text[MAX_LABEL_BYTES]
    cdef int size = 0
    end = min(end, at + MAX_MARKUP_BYTES)
    while at < end and size < MAX_LABEL_BYTES:
        if at[0] == c"<":
            at = find(at, end, c">")
        elif at[0] > c" " or (size and text[size - 1] != c" "):
            text[size] = max(at[0], <uint8_t>c" ")
            size += 1
        at += 1
    if size and text[size - 1] == c" ":
        size -= 1
    return decoded(&text[0], &text[0] + size)


cdef int nearest(Outline outline, int index, int following) noexcept:
    """Of the paragraphs on the two sides of a link without text, the one that shares a smaller element with it."""
    if following == 0 or following == outline.block_count:
        return max(following - 1, 0)
    while index != ROOT and outline.blocks[following].start > outline.elements[index].end:
        if outline.blocks[following - 1].start > outline.elements[index].start:
            return following - 1
        index = outline.elements[index].parent
    return following
