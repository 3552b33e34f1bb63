"""The elements around a page's paragraphs. _survey.pyi describes the methods that Python sees."""

cimport cython
from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free

from rpavouk.readers.html._outline cimport ROOT, Block, Outline
from rpavouk.readers.html.metadata._letters cimport key_of
from rpavouk.readers.html.metadata._marking cimport marks_of

from rpavouk.readers.html.metadata import marks as names

cdef enum:
    MIN_TEXT = 110  # bytes outside links that make a paragraph running text
    MAX_DEPTH = 60  # ancestors that are looked at
    MAX_LEVEL = 4  # of a heading that may be the headline even though no title names it
    TITLE_PARTS = 4  # a paragraph that is no heading must be more than one part in so many of a title
    FIRST_LETTERS = 6  # they rule out most paragraphs as part of a title
    ARTICLE_PARTS = 4  # an article has more than one part in so many of its page's text
    KNOWN = 1 << 30

cdef int TITLE = names.TITLE, COMMENT = names.COMMENT, NOT_TEXT = names.ELSEWHERE | names.FOOTER | names.HIDDEN


@cython.final
cdef class Survey:
    def __cinit__(self, Outline outline not None):
        self.outline, self.paragraphs, self.size = outline, outline.paragraphs, outline.block_count
        self.elements, self.html = outline.elements, outline.html
        self.end = self.html + len(outline.html)
        self.extents = <Extent *>calloc(outline.element_count, sizeof(Extent))
        if not self.extents:
            raise MemoryError
        self.measure()

    def __dealloc__(self):
        free(self.extents)

    cdef void measure(self) noexcept:
        cdef int index
        cdef const uint8_t *tag
        cdef Extent *extent
        cdef Extent *parent
        for index in range(self.size):
            extent = &self.extents[self.outline.blocks[index].element]
            extent.first = extent.first if extent.count else index
            extent.count += 1
            extent.text += text_in(&self.outline.blocks[index])
        for index in range(self.outline.element_count - 1, ROOT, -1):
            extent, parent = &self.extents[index], &self.extents[self.elements[index].parent]
            if extent.count:
                parent.first = min(parent.first, extent.first) if parent.count else extent.first
                parent.count += extent.count
                parent.text += extent.text
        for index in range(ROOT + 1, self.outline.element_count):
            tag = self.html + self.elements[index].start
            if self.end - tag > 3 and tag[1] == c"h" and c"1" <= tag[2] <= c"6":
                self.extents[index].level = tag[2] - c"0"
            else:
                self.extents[index].level = self.extents[self.elements[index].parent].level
        self.extents[ROOT].marks = KNOWN

    # Elements

    cdef int own_marks(self, int element) noexcept:
        if not self.extents[element].marks:
            self.extents[element].marks = marks_of(&self.elements[element], self.html, self.end) | KNOWN
        return self.extents[element].marks ^ KNOWN

    cdef bint holds(self, int element, int at) noexcept:
        return 0 <= at - self.extents[element].first < self.extents[element].count

    cdef int marks_around(self, int element, int headline, int max_paragraphs) noexcept:
        cdef int found = 0, _depth
        cdef const Extent *extent
        for _depth in range(MAX_DEPTH):
            extent = &self.extents[element]
            if element == ROOT or extent.count > max_paragraphs or self.holds(element, headline):
                break
            # A wrapper's "has-sidebar" says nothing of what it holds.
            if headline < 0 and extent.count > MAX_FIELD_PARAGRAPHS and extent.text > self.extents[ROOT].text // 2:
                break
            found |= self.own_marks(element)
            element = self.elements[element].parent
        return found

    cdef int element_before(self, int offset) noexcept:
        """The last one that begins before this place in the HTML."""
        cdef int low = ROOT, high = self.outline.element_count, middle
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.elements[middle].start < offset else (low, middle)
        return low

    cdef int common_element(self, int one, int other) except -1:
        cdef int element = self.block(one).element
        while element != ROOT and not self.holds(element, other):
            element = self.elements[element].parent
        return element

    # One paragraph

    cdef const Block *block(self, int at) except NULL:
        if not 0 <= at < self.size:
            raise IndexError(at)
        return &self.outline.blocks[at]

    cdef int start_of(self, int at) noexcept:
        return self.outline.blocks[at].start if 0 <= at < self.size else self.end - self.html

    cpdef int level(self, int at) except -1:
        return self.extents[self.block(at).element].level

    cpdef str link(self, int at):
        cdef const Block *block = self.block(at)
        return self.outline.links[block.link - 1] if block.link and block.linked > block.size // 2 else None

    def link_count(self, int at):
        return self.block(at).links if self.block(at).link else 0

    cpdef bint is_text(self, int at) except -1:
        return text_in(self.block(at)) > 0

    cpdef int marks(self, int at) except -1:
        return self.marks_around(self.block(at).element, -1, 1)

    cpdef int setting(self, int at, int headline=-1) except -1:
        return self.marks_around(self.block(at).element, headline, self.size)

    cpdef int common_start(self, int one, int other) except -1:
        return self.extents[self.common_element(one, other)].first

    # Searches

    cdef int paragraph_before(self, int offset) noexcept:
        """The last one that begins before this place in the HTML, or else the first."""
        cdef int low = 0, high = self.size, middle
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.outline.blocks[middle].start < offset else (low, middle)
        return low

    cpdef int next_text(self, int at) except -1:
        while at < self.size and not text_in(self.block(at)):
            at += 1
        return at

    def text_before(self, int at):
        cdef int index, size = 0
        for index in range(min(at, self.size)):
            size += text_in(&self.outline.blocks[index])
        return size / <double>max(self.extents[ROOT].text, 1)

    cdef int last_text(self, int headline) except -1:
        """Where the running text under this headline ends."""
        cdef int element = self.block(headline).element, last = headline, size = 0, at, setting
        for at in range(headline + 1, self.size):
            while element != ROOT and not self.holds(element, at):
                if size > self.extents[ROOT].text // ARTICLE_PARTS:
                    return last
                element = self.elements[element].parent
            if text_in(&self.outline.blocks[at]):
                setting = self.setting(at, headline)
                if setting & COMMENT and size:
                    break
                if not setting & NOT_TEXT:
                    last, size = at, size + text_in(&self.outline.blocks[at])
        return last

    def titled(self, list keys not None, int max_length, int limit):
        cdef dict found = {}
        cdef str text, key, title, titles = " ".join(keys)
        cdef int at, shortest = min(map(len, keys), default=0), text_before = 0
        cdef bint is_early
        for at in range(self.size):
            text, is_early = self.paragraphs[at], text_before <= self.extents[ROOT].text // 2
            text_before += text_in(&self.outline.blocks[at])
            if len(text) > max_length:
                continue
            if 0 < self.level(at) <= MAX_LEVEL or (is_early and not self.block(at).linked and self.marks(at) & TITLE):
                if key := key_of(text):
                    found[at] = key
            elif shortest < TITLE_PARTS * len(text) and key_of(text, FIRST_LETTERS) in titles:
                key = key_of(text)
                for title in keys:
                    if len(title) < TITLE_PARTS * len(key) and key in title:
                        found[at] = key
            if len(found) == limit:
                break
        return found

    cdef list having(self, int marks, int start, int stop):
        """The paragraphs in this range that have, or stand in, a small element with one of these marks."""
        cdef list found = []
        cdef const Extent *extent
        cdef int element = self.block(start).holder, end = self.start_of(stop), at, first
        if self.extents[element].count > MAX_FIELD_PARAGRAPHS:
            element = self.element_before(self.start_of(max(start - 1, 0)))
        while element != ROOT and self.extents[self.elements[element].parent].count <= MAX_FIELD_PARAGRAPHS:
            element = self.elements[element].parent
        while element < self.outline.element_count and self.elements[element].start < end:
            extent = &self.extents[element]
            if extent.count <= MAX_FIELD_PARAGRAPHS and self.own_marks(element) & marks:
                first = extent.first if extent.count else self.paragraph_before(self.elements[element].end)
                for at in range(max(first, start), min(first + max(extent.count, 1), stop)):
                    found.append(at)
                    start = at + 1
            element += 1
        return found


cdef inline int text_in(const Block *block) noexcept:
    cdef int size = block.size - block.linked
    return size if size >= MIN_TEXT else 0
