from rpavouk.readers.html.content._features cimport Wording

cdef struct Stem:
    int paragraphs_of_body
    int last_paragraph, paragraph_before  # the last two that have it
    bint in_title, in_description
    float ratings, paragraphs

cdef class Vocabulary:
    cdef Stem *stems  # by hash; the few that collide count as one
    cdef int mask
    cdef int[::1] slots  # each paragraph's distinct stems, one paragraph after another
    cdef int[::1] starts  # where each paragraph begins in `slots`
    cdef int count, title_stems, description_stems
    cdef object memory

    cdef int read(self, str text, int index, Wording *wording) except -1
    cdef int read_stems(self, const Py_UCS4 *letters, int length, int index, int size) noexcept
    cdef int read_summary(self, str text, int index) except -1
    cdef void count_in_body(self, int index) noexcept
    cdef float share_in_body(self, int index, bint is_in_body) noexcept
    cdef void clear_ratings(self) noexcept
    cdef void add_rating(self, int index, float rating) noexcept
    cdef float rating_by_others(self, int index, float rating) noexcept
