"""How a page's paragraphs hang together, and where they link."""

from rpavouk.readers.html._outline cimport Block, Element, Outline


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


def links_of(Outline outline not None):
    cdef const Block *block
    cdef int index
    cdef list found = []
    for index in range(outline.block_count):
        block = &outline.blocks[index]
        if block.link:
            share = min(<double>block.linked / block.size, 1.0)
            found.append((index, outline.links[block.link - 1], share, outline.elements[block.holder].path))
    return found
