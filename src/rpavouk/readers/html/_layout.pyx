"""What the elements around each paragraph make of it: its role, and whether it is a link."""

from libc.stdint cimport uint8_t, uint64_t

from rpavouk.readers.html._outline cimport ROOT, Block, Element, Outline
from rpavouk.readers.html._spans cimport hash_of

from rpavouk.document import ParagraphRole

cdef enum:
    # An item or a cell with more paragraphs lays the page out, as a forum's posts and old sites' columns do.
    MAX_ITEM_PARAGRAPHS = 3
    MAX_CELL_PARAGRAPHS = 1
    HEADING_LEVELS = 6


cdef uint64_t named(bytes tag) noexcept:
    cdef const uint8_t *start = tag
    return hash_of(start, start + len(tag))


cdef uint64_t HEADINGS[HEADING_LEVELS]
for level in range(HEADING_LEVELS):
    HEADINGS[level] = named(b"h%d" % (level + 1))
cdef uint64_t LI = named(b"li"), DT = named(b"dt"), DD = named(b"dd"), OL = named(b"ol"), UL = named(b"ul")
cdef uint64_t TD = named(b"td"), TH = named(b"th"), BLOCKQUOTE = named(b"blockquote")
cdef uint64_t CAPTION = named(b"caption"), FIGCAPTION = named(b"figcaption")

cdef uint8_t BODY = ord(ParagraphRole.BODY), HEADING = ord(ParagraphRole.HEADING_1)
cdef uint8_t ITEM = ord(ParagraphRole.ITEM), NUMBERED_ITEM = ord(ParagraphRole.NUMBERED_ITEM)
cdef uint8_t FIRST_CELL = ord(ParagraphRole.FIRST_CELL), CELL = ord(ParagraphRole.CELL)
cdef uint8_t QUOTATION = ord(ParagraphRole.QUOTATION), CAPTIONS = ord(ParagraphRole.CAPTION)


def roles_of(Outline outline not None):
    cdef const Element *elements = outline.elements
    cdef int[::1] sizes = memoryview(bytearray(sizeof(int) * outline.element_count)).cast("i")
    cdef int[::1] givers = memoryview(bytearray(sizeof(int) * outline.element_count)).cast("i")
    cdef bytearray inherited = bytearray(outline.element_count), roles = bytearray(outline.block_count)
    cdef int index, giver, row = ROOT
    cdef uint8_t role
    for index in range(outline.block_count):
        sizes[outline.blocks[index].element] += 1
    for index in range(outline.element_count - 1, ROOT, -1):  # the paragraphs of a nested list are not the item's own
        if elements[index].name != UL and elements[index].name != OL:
            sizes[elements[index].parent] += sizes[index]
    inherited[ROOT] = BODY
    for index in range(ROOT + 1, outline.element_count):
        role = own_role(elements, index, sizes[index])
        inherited[index] = role if role else inherited[elements[index].parent]
        givers[index] = index if role else givers[elements[index].parent]
    for index in range(outline.block_count):
        role, giver = inherited[outline.blocks[index].element], givers[outline.blocks[index].element]
        if role == CELL and elements[giver].parent != row:
            role, row = FIRST_CELL, elements[giver].parent
        roles[index] = role
    return roles.decode()


cdef inline uint8_t own_role(const Element *elements, int index, int paragraphs) noexcept:
    """0 if the element leaves its paragraphs the role that its parent gives them."""
    cdef uint64_t name = elements[index].name
    cdef int level
    for level in range(HEADING_LEVELS):
        if name == HEADINGS[level]:
            return HEADING + level
    if name == LI or name == DT or name == DD:
        if paragraphs > MAX_ITEM_PARAGRAPHS:
            return 0
        return NUMBERED_ITEM if elements[elements[index].parent].name == OL else ITEM
    if name == TD or name == TH:
        return CELL if paragraphs <= MAX_CELL_PARAGRAPHS else 0
    if name == CAPTION or name == FIGCAPTION:
        return CAPTIONS
    return QUOTATION if name == BLOCKQUOTE else 0


def links_of(Outline outline not None):
    cdef const Block *block
    cdef int index
    cdef dict found = {}
    for index in range(outline.block_count):
        block = &outline.blocks[index]
        if block.link:
            found[index] = outline.links[block.link - 1], min(<double>block.linked / block.size, 1.0)
    return found
