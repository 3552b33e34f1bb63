"""What the main-content model sees of each paragraph, and the trees that rate it. content.py tells the method."""

from cpython.unicode cimport Py_UNICODE_ISALPHA, Py_UNICODE_ISDIGIT, Py_UNICODE_ISUPPER
from cython.view cimport array
from libc.math cimport exp
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from rpavouk.readers.html._outline cimport Block, Element, Outline

from rpavouk.readers.html import definitions

cdef enum:
    OWN = 22
    LEVELS = 4
    PER_LEVEL = 7
    NEIGHBOURS = 12
    CONTEXT = 34
    # Sums over the paragraphs in an element
    SIZE = 0
    LINKED = 1
    BLOCKS = 2
    PROSE = 3
    IMAGES = 4
    FIELDS = 5
    SUMS = 6
    DEPTH = 6
    LANES = 8

cdef int HINTS = len(definitions.HINTS)
cdef int FIRST = OWN + LEVELS * PER_LEVEL + NEIGHBOURS + HINTS
FIRST_COUNT, COUNT = FIRST, FIRST + CONTEXT
LINKED_COLUMN, TAG_COLUMN = 10, 15


cdef float[:, ::1] zeros(Py_ssize_t rows, Py_ssize_t columns):
    cdef float[:, ::1] matrix = array((max(rows, 1), columns), sizeof(float), "f")
    memset(&matrix[0, 0], 0, matrix.shape[0] * columns * sizeof(float))
    return matrix


cdef void add_up(Outline outline, float[:, ::1] sums) noexcept:
    cdef int element, column
    for element in range(outline.element_count - 1, 0, -1):
        for column in range(sums.shape[1]):
            sums[outline.elements[element].parent, column] += sums[element, column]


cdef void describe_text(str text, float *row) noexcept:
    cdef Py_UCS4 character, last = 32
    cdef float size = 0, letters = 0, upper = 0, digits = 0, words = 1, commas = 0, stops = 0, bars = 0
    for character in text:
        size += 3 if character >= 0x2E80 else 1
        if Py_UNICODE_ISALPHA(character):
            letters += 1
            upper += Py_UNICODE_ISUPPER(character)
        elif character == 32:
            words += 1
        elif Py_UNICODE_ISDIGIT(character):
            digits += 1
        else:
            commas += character in ",，、;،"
            stops += character in ".!?。！？।"
            bars += character in "|»›•·/>©@"
        last = character
    row[0], row[1], row[2], row[3] = size, letters / len(text), upper / words, digits / len(text)
    row[4], row[5], row[6], row[7] = commas, stops, bars / words, commas / size
    row[8] = 3 if last in '.!。！।"”“' else 2 if last in ":：" else 1 if last in "?？" else -1 if last in "…]»›>" else 0
    row[8] = -1 if text.endswith("...") else row[8]
    row[9] = "©" in text


cdef class Features:
    """`values` has a row for each paragraph. Its last columns are filled by add_context."""

    cdef Outline outline
    cdef readonly object values
    cdef float[:, ::1] rows, sums
    cdef int[:, ::1] groups
    cdef list paths

    def __init__(self, Outline outline not None):
        cdef int count = outline.block_count, index
        self.outline, self.rows = outline, zeros(count, FIRST + CONTEXT)
        self.sums = zeros(outline.element_count, SUMS)
        self.groups = array((max(count, 1), LEVELS), sizeof(int), "i")
        self.values = memoryview(self.rows)
        numbers = {}
        self.paths = [
            numbers.setdefault(outline.elements[outline.blocks[index].holder].path, len(numbers))
            for index in range(count)
        ]
        self.describe_paragraphs()
        self.describe_ancestors()
        self.describe_neighbours()

    cdef int describe_paragraphs(self) except -1:
        cdef Outline outline = self.outline
        cdef Block *block
        cdef float *row
        cdef float *sums
        cdef float[:, ::1] alike = zeros(outline.block_count, 3)
        cdef int index, path
        cdef dict repeats = {}
        cdef str title = outline.title or "", text
        for text in outline.paragraphs:
            repeats[text] = repeats.get(text, 0) + 1
        for index in range(outline.block_count):
            block, row, text = &outline.blocks[index], &self.rows[index, 0], outline.paragraphs[index]
            describe_text(text, row)
            row[10], row[11] = <float>block.linked / block.size, <float>block.emphasised / block.size
            row[12], row[13], row[14] = <float>block.coded / block.size, block.links, block.line_breaks
            row[15], row[16] = outline.elements[block.holder].tag_number, repeats[text]
            row[17] = <float>len(text) / len(title) if 8 < len(text) <= len(title) <= 1000 and text in title else 0
            sums, path = &self.sums[block.element, 0], self.paths[index]
            sums[SIZE] += row[0]
            sums[LINKED] += row[0] * row[10]
            sums[BLOCKS] += 1
            sums[PROSE] += prose_of(row)
            alike[path, 0] += 1
            alike[path, 1] += row[0]
            alike[path, 2] += prose_of(row)
        for index in range(outline.element_count):
            self.sums[index, IMAGES] = outline.elements[index].images
            self.sums[index, FIELDS] = outline.elements[index].fields
        add_up(outline, self.sums)
        for index in range(outline.block_count):
            row, path = &self.rows[index, 0], self.paths[index]
            row[18], row[19] = alike[path, 0], alike[path, 1] / alike[path, 0]
            row[20], row[21] = alike[path, 2] / (self.sums[0, PROSE] + 1), self.sums[0, PROSE]
        return 0

    cdef int describe_ancestors(self) except -1:
        cdef Outline outline = self.outline
        cdef Element *elements = outline.elements
        cdef float[:, ::1] sums = self.sums, hinted = zeros(outline.element_count, HINTS)
        cdef int[::1] larger = array((outline.element_count,), sizeof(int), "i")
        cdef int element, parent, kind, index, level
        cdef float *row
        cdef float *own
        # A hint counts by how much of the page it covers, as "has-sidebar" may wrap everything.
        larger[0] = 0
        for kind in range(HINTS):
            hinted[0, kind] = 2
        for element in range(1, outline.element_count):
            parent = elements[element].parent
            larger[element] = parent if sums[parent, BLOCKS] > sums[element, BLOCKS] else larger[parent]
            memcpy(&hinted[element, 0], &hinted[parent, 0], HINTS * sizeof(float))
            for kind in range(HINTS if elements[element].hints else 0):
                if elements[element].hints >> kind & 1:
                    hinted[element, kind] = (sums[element, PROSE] + 0.1 * sums[element, SIZE]) / (
                        sums[0, PROSE] + 0.1 * sums[0, SIZE] + 1
                    )
        for index in range(outline.block_count):
            element = outline.blocks[index].element
            memcpy(&self.rows[index, FIRST - HINTS], &hinted[element, 0], HINTS * sizeof(float))
            for level in range(LEVELS):
                if level or sums[element, BLOCKS] < 2:
                    element = larger[element]
                self.groups[index, level] = element
                row, own = &self.rows[index, OWN + level * PER_LEVEL], &sums[element, 0]
                row[0], row[1], row[2] = own[BLOCKS], own[SIZE] / own[BLOCKS], own[LINKED] / own[SIZE]
                row[3], row[4] = own[PROSE] / (sums[0, PROSE] + 1), own[PROSE] / own[SIZE]
                row[5], row[6] = own[IMAGES] / own[BLOCKS], own[FIELDS] / own[BLOCKS]
        return 0

    cdef void describe_neighbours(self) noexcept:
        cdef int count = self.outline.block_count, index, side, other, h1 = definitions.TAG_NUMBERS["h1"]
        cdef float before = 0, since_heading = -1, since_title = -1, total = self.sums[0, PROSE] + 1
        cdef float *row
        for index in range(count):
            row = &self.rows[index, OWN + LEVELS * PER_LEVEL]
            since_heading = 0 if self.rows[index, 15] == h1 else since_heading + (since_heading >= 0)
            since_title = 0 if self.rows[index, 17] > 0.4 else since_title + (since_title >= 0)
            row[0], row[1], row[2], row[3] = <float>index / count, before / total, since_heading, since_title
            before += prose_of(&self.rows[index, 0])
            row[4], row[5] = 1 - before / total, self.sums[0, LINKED] / self.sums[0, SIZE]
            for side in range(2):
                other = index - 1 + 2 * side
                if 0 <= other < count:
                    row[6 + 3 * side], row[7 + 3 * side] = self.rows[other, 0], self.rows[other, 10]
                    row[8 + 3 * side] = self.rows[other, 15]

    def add_context(self, ratings):
        """Describe each paragraph by the first ratings of those around it."""
        cdef Outline outline = self.outline
        cdef int count = outline.block_count, index, level, element, path, side, other, step
        cdef float[:, ::1] mass = zeros(outline.element_count, 2), alike = zeros(count, 3), own = zeros(count, 2)
        cdef float *row
        cdef float total, before = 0, best = 0, near, weight, gap
        for index in range(count):
            own[index, 0] = ratings[index]
            own[index, 1] = own[index, 0] * self.rows[index, 0]
            element, path, best = outline.blocks[index].element, self.paths[index], max(best, own[index, 0])
            mass[element, 0] += own[index, 0]
            mass[element, 1] += own[index, 1]
            alike[path, 0] += own[index, 1]
            alike[path, 1] += self.rows[index, 0]
        add_up(outline, mass)
        total = mass[0, 1] + 1
        for index in range(count):
            row, path = &self.rows[index, FIRST], self.paths[index]
            row[0], row[1], row[2], row[3] = own[index, 0], own[index, 0] / (best + 1e-6), total, before / total
            before += own[index, 1]
            row[4], row[5], row[6] = 1 - before / total, alike[path, 0] / alike[path, 1], alike[path, 0] / total
            row[7] = total / self.sums[0, SIZE]
            for level in range(LEVELS):
                element = self.groups[index, level]
                row[8 + 3 * level] = mass[element, 1] / self.sums[element, SIZE]
                row[9 + 3 * level] = mass[element, 1] / total
                row[10 + 3 * level] = mass[element, 0] / self.sums[element, BLOCKS]
            for side in range(2):
                row = &self.rows[index, FIRST + 20 + 7 * side]
                near = weight = 0
                gap = 13
                for step in range(1, 13):
                    other = index + (2 * side - 1) * step
                    if not 0 <= other < count:
                        break
                    if step <= 2:
                        row[step - 1] = own[other, 0]
                    if step <= 4:
                        row[2] = max(row[2], own[other, 0])
                    near += own[other, 1]
                    weight += self.rows[other, 0]
                    if own[other, 0] > 0.7 and gap == 13:
                        gap, row[6] = step, shared_level(self.groups, index, other)
                row[3], row[4], row[5] = near / (weight + 1), near / total, gap

    def rate(self, const uint8_t[::1] columns, const float[::1] thresholds, const float[::1] leaves):
        """The trees are complete, with 64 slots each: the children of node n are 2n and 2n + 1."""
        cdef Py_ssize_t count = self.outline.block_count, trees = leaves.shape[0] >> DEPTH, tree, first, lane, _
        cdef unsigned int nodes[LANES]
        cdef float sums[LANES]
        cdef const float *rows[LANES]
        cdef const uint8_t *column
        cdef const float *threshold
        cdef list ratings = []
        if not columns.shape[0] == thresholds.shape[0] == leaves.shape[0]:
            raise ValueError("the trees' arrays differ in length")
        # Several paragraphs go down a tree side by side, so that the processor need not wait for each look-up.
        for first in range(0, count, LANES):
            for lane in range(LANES):
                rows[lane], sums[lane] = &self.rows[min(first + lane, count - 1), 0], 0
            for tree in range(trees):
                column, threshold = &columns[tree << DEPTH], &thresholds[tree << DEPTH]
                for lane in range(LANES):
                    nodes[lane] = 1
                for _ in range(DEPTH):
                    for lane in range(LANES):
                        nodes[lane] = 2 * nodes[lane] + (rows[lane][column[nodes[lane]]] > threshold[nodes[lane]])
                for lane in range(LANES):
                    sums[lane] += leaves[(tree << DEPTH) + nodes[lane] - (1 << DEPTH)]
            for lane in range(min(<Py_ssize_t>LANES, count - first)):
                ratings.append(1 / (1 + exp(-sums[lane])))
        return ratings


cdef inline float prose_of(const float *row) noexcept nogil:
    """How much of a paragraph looks like running text."""
    return max(row[0] * (1 - row[10]) - 40, 0) * (1 if row[4] + row[5] else 0.3)


cdef inline int shared_level(int[:, ::1] groups, int one, int other) noexcept:
    cdef int level, theirs
    for level in range(LEVELS):
        for theirs in range(LEVELS):
            if groups[one, level] == groups[other, theirs]:
                return 2 * LEVELS - level - theirs
    return 0
