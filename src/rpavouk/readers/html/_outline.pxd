from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    ROOT = 0  # the element that stands for the whole page

# Elements are kept in the order of their start tags, so a parent comes before its children.
cdef struct Element:
    int parent, depth
    int roles  # a bit for each tags.Role
    int tag_number  # by definitions.TAG_NUMBERS, or 0
    uint64_t name  # a hash of its tag
    uint64_t hints  # a bit for each of definitions.HINTS that its tag or its attributes suggest
    uint32_t path  # a hash of its own and its ancestors' tags and first classes
    int visibility  # the bits of _visibility.pxd; 0 without hints
    int images, fields  # among its children
    int start, end  # where its start tag and its end tag begin in `Outline.html`
    int text_start  # how many bytes the paragraphs had gained before it

# The markup of one paragraph.
cdef struct Block:
    int element  # the innermost element that holds all of its text
    int holder  # the innermost block element
    int size, linked, emphasised, coded  # its bytes: all, and those in links, in emphasis and in code
    int links, line_breaks
    int link  # the address of its first linked text, as a place in `Outline.links` counted from 1; 0 if it has none
    int start  # where its text begins in `Outline.html`
    int before_link, after_link  # its bytes before its first linked text, and after its last
    int images_before  # since the paragraph before it began
    bint is_unseen  # all of it is in hidden parts of a line. Beside other text, such parts are left out.

cdef class Outline:
    cdef Element *elements
    cdef Block *blocks
    cdef int element_count, block_count
    cdef readonly list paragraphs, links, scripts, linked_data, frameless, statements, code
    cdef readonly dict lines
    cdef readonly bytes html
    cdef readonly str title
    cdef readonly bint has_shadow_roots
