from rpavouk.readers.html.content._features cimport Paragraph, Record, Relation, Totals
from rpavouk.readers.html._outline cimport Block, Element

# An element's paragraphs, and its place among the others
cdef struct Extent:
    int first, last
    int level  # how many of its ancestors hold more paragraphs than their child does
    bint has_linked_heading
    int kind, ordinal  # as a record: the first element with its path, and how many come before it
    int record, outer_record  # those that it is in, or is
    int fork, branch  # towards the landmark that was marked last

# The records of one path
cdef struct Kind:
    float count, titled, prose, length

# What comes before a paragraph
cdef struct Passed:
    double prose, linked

cdef class Structure:
    cdef float[:, ::1] rows
    cdef const Element *elements
    cdef const Block *blocks
    cdef const Totals *totals  # by element
    cdef int element_count, count
    cdef Extent *extents
    cdef Kind *kinds  # by the first element of each
    cdef Passed *passed
    cdef int landmark, first, last  # its element and its paragraphs

    cdef Paragraph *paragraph(self, int index) except NULL
    cdef int measure(self) except -1
    cdef int find_records(self) except -1
    cdef bint is_titled(self, int element) except -1
    cdef int describe_record(self, Record *record, int element, int index, int headline) except -1
    cdef void mark(self, int landmark, int first, int last) noexcept
    cdef void relate(self, Relation *relation, int index) noexcept
