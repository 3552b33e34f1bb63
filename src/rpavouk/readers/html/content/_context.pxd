from rpavouk.readers.html.content._features cimport Context, Membership, Paragraph, Side, Totals
from rpavouk.readers.html.content._relations cimport Structure
from rpavouk.readers.html.content._wording cimport Vocabulary

cdef struct RatedTotals:
    float ratings, content

cdef class Contexts:
    # What the first features have found; set these before `describe`.
    cdef Structure structure
    cdef Vocabulary vocabulary
    cdef const Membership *memberships
    cdef const Totals *path_totals
    cdef int headline
    cdef int count, column  # of the rows, and where the context begins in each

    cdef RatedTotals *rated_elements
    cdef RatedTotals *rated_paths

    cdef Paragraph *paragraph(self, int index) except NULL
    cdef Context *context(self, int index) except NULL
    cdef int describe(self, ratings) except -1
    cdef int describe_core(self, float page_content) except -1
    cdef int describe_runs(self) except -1
    cdef float gain_of(self, int index) except? -1
    cdef float content_of(self, int index) except? -1
    cdef int add_up_ratings(self) except -1
    cdef void describe_relatives(self, Context *context, const Membership *membership, float page_content) noexcept
    cdef int describe_side(self, Side *side, int index, int direction, float page_content) except -1
