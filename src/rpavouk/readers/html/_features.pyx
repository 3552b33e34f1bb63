"""Computes the main-content model's features, which _features.pxd lists and explains."""

cimport cython
from cpython.unicode cimport Py_UNICODE_ISALPHA, Py_UNICODE_ISDIGIT, Py_UNICODE_ISUPPER
from cython.view cimport array
from libc.stdint cimport int8_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from rpavouk.readers.html._outline cimport ROOT, Block, Element, Outline

from rpavouk.readers.html import definitions
from rpavouk.readers.html._shown import shown_paragraphs

cdef enum:
    CODE_POINTS = 0x110000
    # The bits of `marks`
    COMMA = 1
    STOP = 2
    SEPARATOR = 4
    COPYRIGHT = 8

# Sums over the paragraphs of an element, or of a path
cdef struct Totals:
    float paragraphs, length, linked, prose, images, fields

cdef struct RatedTotals:
    float ratings, content

# Where a paragraph belongs
cdef struct Membership:
    int path
    int groups[GROUPS]

cdef dict settings = definitions.FEATURES
cdef Py_UCS4 FIRST_WIDE = settings["length"]["first_wide"]
cdef int WIDE_LENGTH = settings["length"]["wide_length"]
cdef str ELLIPSIS = settings["endings"]["ellipsis"]
cdef double MIN_PROSE_LENGTH = settings["prose"]["min_length"]
cdef double UNPUNCTUATED_WEIGHT = settings["prose"]["unpunctuated_weight"]
cdef int MIN_LENGTH_IN_TITLE = settings["title"]["min_paragraph_length"]
cdef int MAX_TITLE_LENGTH = settings["title"]["max_title_length"]
cdef double HEADLINE_SHARE = settings["title"]["headline_share"]
cdef double HINT_LENGTH_WEIGHT = settings["hints"]["length_weight"]
cdef float HINT_ABSENT = settings["hints"]["absent"]
cdef int NEAR = settings["context"]["near"]
cdef int WINDOW = settings["context"]["window"]
cdef double SURE_RATING = settings["context"]["sure_rating"]
cdef double TINY_RATING = 1e-6  # keeps a divisor above 0
cdef int H1 = definitions.TAG_NUMBERS["h1"]

cdef int HINTS = len(definitions.HINTS)
cdef int HINTS_COLUMN = sizeof(Paragraph) // sizeof(float)
cdef int CONTEXT_COLUMN = HINTS_COLUMN + HINTS
cdef int COLUMNS = CONTEXT_COLUMN + sizeof(Context) // sizeof(float)

# By code point. The pages of memory that stay zero cost nothing.
cdef uint8_t marks[CODE_POINTS]
cdef int8_t endings[CODE_POINTS]


def layout():
    """Each feature's column, nested as the structs are. They are read from a row that holds its own column numbers."""
    cdef float[:, ::1] row = zeros(1, COLUMNS)
    cdef int column
    for column in range(COLUMNS):
        row[0, column] = column
    cdef dict columns = (<Paragraph *>&row[0, 0])[0]
    columns["hints"] = {kind: row[0, HINTS_COLUMN + bit] for bit, kind in enumerate(definitions.HINTS)}
    columns["context"] = (<Context *>&row[0, CONTEXT_COLUMN])[0]
    return columns


@cython.final
cdef class Features:
    cdef readonly object values
    cdef readonly list shown
    cdef list texts
    cdef Block *blocks
    cdef float[:, ::1] rows
    cdef Outline outline
    cdef int count
    cdef Membership *memberships  # by paragraph
    cdef Totals *element_totals
    cdef Totals *path_totals
    cdef RatedTotals *rated_elements
    cdef RatedTotals *rated_paths
    cdef const Totals *page

    def __cinit__(self, Outline outline not None):
        cdef int index
        self.outline, self.shown = outline, shown_paragraphs(outline)
        self.count, self.texts = len(self.shown), [outline.paragraphs[index] for index in self.shown]
        self.blocks = <Block *>allocate(self.count, sizeof(Block))
        for index in range(self.count):
            self.blocks[index] = outline.blocks[<int>self.shown[index]]
        self.rows = zeros(self.count, COLUMNS)
        self.values = memoryview(self.rows)[: self.count]
        self.memberships = <Membership *>allocate(self.count, sizeof(Membership))
        self.element_totals = <Totals *>allocate(outline.element_count, sizeof(Totals))
        self.path_totals = <Totals *>allocate(self.count, sizeof(Totals))
        self.rated_elements = <RatedTotals *>allocate(outline.element_count, sizeof(RatedTotals))
        self.rated_paths = <RatedTotals *>allocate(self.count, sizeof(RatedTotals))
        self.page = &self.element_totals[ROOT]

        self.describe_paragraphs()
        self.find_paths()
        self.add_up_text()
        self.find_groups()
        self.describe_relatives()
        self.describe_places()
        self.describe_hints()

    def __dealloc__(self):
        free(self.blocks)
        free(self.memberships)
        free(self.element_totals)
        free(self.path_totals)
        free(self.rated_elements)
        free(self.rated_paths)

    cdef inline Paragraph *paragraph(self, int index) except NULL:
        return <Paragraph *>&self.rows[index, 0]

    cdef inline Context *context(self, int index) except NULL:
        return <Context *>&self.rows[index, CONTEXT_COLUMN]

    # What the first trees see. A divisor that may be 0 has 1 added to it.

    cdef int describe_paragraphs(self) except -1:
        cdef dict occurrences = {}
        cdef str title = self.outline.title or "", text
        cdef Paragraph *paragraph
        cdef int index
        for text in self.texts:
            occurrences[text] = occurrences.get(text, 0) + 1
        for index in range(self.count):
            paragraph, text = self.paragraph(index), self.texts[index]
            describe_text(&paragraph.text, text)
            describe_markup(&paragraph.markup, &self.blocks[index], self.outline.elements)
            paragraph.occurrences = occurrences[text]
            if MIN_LENGTH_IN_TITLE <= len(text) <= len(title) <= MAX_TITLE_LENGTH and text in title:
                paragraph.title_share = <float>len(text) / len(title)
        return 0

    cdef int find_paths(self) except -1:
        cdef dict numbers = {}
        cdef int index
        for index in range(self.count):
            path = self.outline.elements[self.blocks[index].holder].path
            self.memberships[index].path = numbers.setdefault(path, len(numbers))
        return 0

    cdef int add_up_text(self) except -1:
        cdef const Element *elements = self.outline.elements
        cdef Totals *totals = self.element_totals
        cdef int index, element
        for index in range(self.count):
            add_paragraph(&totals[self.blocks[index].element], self.paragraph(index))
            add_paragraph(&self.path_totals[self.memberships[index].path], self.paragraph(index))
        for element in range(self.outline.element_count):
            totals[element].images = elements[element].images
            totals[element].fields = elements[element].fields
        for element in range(self.outline.element_count - 1, ROOT, -1):
            add_totals(&totals[elements[element].parent], &totals[element])
        return 0

    cdef int find_groups(self) except -1:
        cdef const Totals *totals = self.element_totals
        cdef int element, parent, index, level
        # For each element, its nearest ancestor that holds more paragraphs, or else the root.
        cdef int *larger = <int *>allocate(self.outline.element_count, sizeof(int))
        for element in range(ROOT + 1, self.outline.element_count):
            parent = self.outline.elements[element].parent
            larger[element] = parent if totals[parent].paragraphs > totals[element].paragraphs else larger[parent]
        for index in range(self.count):
            element = self.blocks[index].element
            if totals[element].paragraphs == 1:
                element = larger[element]
            for level in range(GROUPS):
                self.memberships[index].groups[level] = element
                element = larger[element]
        free(larger)
        return 0

    cdef int describe_relatives(self) except -1:
        cdef Paragraph *paragraph
        cdef const Membership *membership
        cdef int index, level
        for index in range(self.count):
            paragraph, membership = self.paragraph(index), &self.memberships[index]
            describe_same_path(&paragraph.same_path, &self.path_totals[membership.path], self.page)
            for level in range(GROUPS):
                describe_group(&paragraph.groups[level], &self.element_totals[membership.groups[level]], self.page)
            paragraph.page_prose = self.page.prose
            paragraph.page_link_density = self.page.linked / self.page.length
        return 0

    cdef int describe_places(self) except -1:
        cdef float page_prose = self.page.prose + 1, prose_so_far = 0, since_h1 = -1, since_headline = -1
        cdef Paragraph *paragraph
        cdef int index
        for index in range(self.count):
            paragraph = self.paragraph(index)
            since_h1 = next_distance(since_h1, paragraph.markup.tag == H1)
            since_headline = next_distance(since_headline, paragraph.title_share > HEADLINE_SHARE)
            paragraph.place.position = <float>index / self.count
            paragraph.place.since_h1 = since_h1
            paragraph.place.since_headline = since_headline
            paragraph.place.prose_before = prose_so_far / page_prose
            prose_so_far += prose_of(paragraph)
            paragraph.place.prose_after = 1 - prose_so_far / page_prose
            if index > 0:
                describe_neighbour(&paragraph.previous, self.paragraph(index - 1))
            if index + 1 < self.count:
                describe_neighbour(&paragraph.next, self.paragraph(index + 1))
        return 0

    cdef int describe_hints(self) except -1:
        """Give each hint the share of the page that is held by the innermost element that has it."""
        cdef const Element *elements = self.outline.elements
        cdef float[:, ::1] shares = zeros(self.outline.element_count, HINTS)
        cdef double page_weight = hint_weight(self.page) + 1
        cdef int element, kind, index
        for kind in range(HINTS):
            shares[ROOT, kind] = HINT_ABSENT
        for element in range(ROOT + 1, self.outline.element_count):
            memcpy(&shares[element, 0], &shares[elements[element].parent, 0], HINTS * sizeof(float))
            if elements[element].hints:
                for kind in range(HINTS):
                    if elements[element].hints >> kind & 1:
                        shares[element, kind] = hint_weight(&self.element_totals[element]) / page_weight
        for index in range(self.count):
            element = self.blocks[index].element
            memcpy(&self.rows[index, HINTS_COLUMN], &shares[element, 0], HINTS * sizeof(float))
        return 0

    # What only the second trees see

    def add_context(self, ratings):
        cdef float best = 0, content_so_far = 0
        cdef Context *context
        cdef int index
        for index in range(self.count):
            context = self.context(index)
            memset(context, 0, sizeof(Context))  # cross-validation adds a context to the same page in each fold
            context.rating = ratings[index]
            best = max(best, context.rating)
        self.add_up_ratings()
        cdef float page_content = self.rated_elements[ROOT].content + 1
        for index in range(self.count):
            context = self.context(index)
            context.relative_rating = context.rating / (best + TINY_RATING)
            context.page_content = page_content
            context.page_content_density = page_content / self.page.length
            context.content_before = content_so_far / page_content
            content_so_far += self.content_of(index)
            context.content_after = 1 - content_so_far / page_content
            self.describe_rated_relatives(context, &self.memberships[index], page_content)
            self.describe_side(&context.before, index, -1, page_content)
            self.describe_side(&context.after, index, 1, page_content)

    cdef inline float content_of(self, int index) except? -1:
        return self.context(index).rating * self.paragraph(index).text.length

    cdef int add_up_ratings(self) except -1:
        cdef RatedTotals *totals = self.rated_elements
        cdef int index, element, parent
        memset(totals, 0, self.outline.element_count * sizeof(RatedTotals))
        memset(self.rated_paths, 0, self.count * sizeof(RatedTotals))
        for index in range(self.count):
            element = self.blocks[index].element
            totals[element].ratings += self.context(index).rating
            totals[element].content += self.content_of(index)
            self.rated_paths[self.memberships[index].path].content += self.content_of(index)
        for element in range(self.outline.element_count - 1, ROOT, -1):
            parent = self.outline.elements[element].parent
            totals[parent].ratings += totals[element].ratings
            totals[parent].content += totals[element].content
        return 0

    cdef void describe_rated_relatives(
        self, Context *context, const Membership *membership, float page_content
    ) noexcept:
        cdef const Totals *totals = &self.path_totals[membership.path]
        cdef const RatedTotals *rated = &self.rated_paths[membership.path]
        cdef int level
        context.same_path_content_density = rated.content / totals.length
        context.same_path_content_share = rated.content / page_content
        for level in range(GROUPS):
            totals = &self.element_totals[membership.groups[level]]
            rated = &self.rated_elements[membership.groups[level]]
            context.groups[level].content_density = rated.content / totals.length
            context.groups[level].content_share = rated.content / page_content
            context.groups[level].mean_rating = rated.ratings / totals.paragraphs

    cdef int describe_side(self, Side *side, int index, int direction, float page_content) except -1:
        cdef int available = index if direction < 0 else self.count - 1 - index
        cdef int distance, other
        cdef float rating, content = 0, length = 0
        cdef bint found_sure = False
        side.distance_to_sure = WINDOW + 1
        for distance in range(1, min(WINDOW, available) + 1):
            other = index + direction * distance
            rating = self.context(other).rating
            if distance == 1:
                side.adjacent_rating = rating
            elif distance == 2:
                side.second_rating = rating
            if distance <= NEAR:
                side.best_near_rating = max(side.best_near_rating, rating)
            if rating > SURE_RATING and not found_sure:
                found_sure = True
                side.distance_to_sure = distance
                side.kinship_with_sure = kinship(&self.memberships[index], &self.memberships[other])
            content += self.content_of(other)
            length += self.paragraph(other).text.length
        side.content_density = content / (length + 1)
        side.content_share = content / page_content
        return 0


cdef int describe_text(Text *features, str text) except -1:
    cdef float length = 0, letters = 0, capitals = 0, digits = 0, words = 1, commas = 0, stops = 0, separators = 0
    cdef Py_UCS4 character, last = 0
    cdef uint8_t mark, all_marks = 0
    for character in text:
        length += WIDE_LENGTH if character >= FIRST_WIDE else 1
        if Py_UNICODE_ISALPHA(character):
            letters += 1
            capitals += Py_UNICODE_ISUPPER(character)
        elif character == " ":
            words += 1
        elif Py_UNICODE_ISDIGIT(character):
            digits += 1
        else:
            mark = marks[<int>character]
            commas += (mark & COMMA) != 0
            stops += (mark & STOP) != 0
            separators += (mark & SEPARATOR) != 0
            all_marks |= mark
        last = character
    features.length = length
    features.letter_share = letters / len(text)
    features.capitals_per_word = capitals / words
    features.digit_share = digits / len(text)
    features.commas = commas
    features.stops = stops
    features.separators_per_word = separators / words
    features.comma_density = commas / length
    features.ending = ENDS_CUT_OFF if text.endswith(ELLIPSIS) else endings[<int>last]
    features.has_copyright = (all_marks & COPYRIGHT) != 0
    return 0


cdef inline void describe_markup(Markup *markup, const Block *block, const Element *elements) noexcept nogil:
    markup.link_density = <float>block.linked / block.size
    markup.emphasis_density = <float>block.emphasised / block.size
    markup.code_density = <float>block.coded / block.size
    markup.links = block.links
    markup.line_breaks = block.line_breaks
    markup.tag = elements[block.holder].tag_number


cdef inline void describe_same_path(SamePath *same_path, const Totals *totals, const Totals *page) noexcept nogil:
    same_path.paragraphs = totals.paragraphs
    same_path.mean_length = totals.length / totals.paragraphs
    same_path.prose_share = totals.prose / (page.prose + 1)


cdef inline void describe_group(Group *group, const Totals *totals, const Totals *page) noexcept nogil:
    group.paragraphs = totals.paragraphs
    group.mean_length = totals.length / totals.paragraphs
    group.link_density = totals.linked / totals.length
    group.prose_share = totals.prose / (page.prose + 1)
    group.prose_density = totals.prose / totals.length
    group.images_per_paragraph = totals.images / totals.paragraphs
    group.fields_per_paragraph = totals.fields / totals.paragraphs


cdef inline void describe_neighbour(Neighbour *neighbour, const Paragraph *paragraph) noexcept nogil:
    neighbour.length = paragraph.text.length
    neighbour.link_density = paragraph.markup.link_density
    neighbour.tag = paragraph.markup.tag


cdef inline float prose_of(const Paragraph *paragraph) noexcept nogil:
    """How much of a paragraph's length looks like running text."""
    cdef double unlinked = paragraph.text.length * (1 - paragraph.markup.link_density)
    cdef float prose = max(unlinked - MIN_PROSE_LENGTH, 0)
    return prose if paragraph.text.commas or paragraph.text.stops else prose * UNPUNCTUATED_WEIGHT


cdef inline double hint_weight(const Totals *totals) noexcept nogil:
    return totals.prose + HINT_LENGTH_WEIGHT * totals.length


cdef inline float next_distance(float distance, bint is_landmark) noexcept nogil:
    """Count the paragraphs since a landmark. The count stays at -1 until the first one."""
    if is_landmark:
        return 0
    return distance + 1 if distance >= 0 else distance


cdef inline int kinship(const Membership *one, const Membership *other) noexcept nogil:
    cdef int level, other_level
    for level in range(GROUPS):
        for other_level in range(GROUPS):
            if one.groups[level] == other.groups[other_level]:
                return 2 * GROUPS - level - other_level
    return 0


cdef inline void add_paragraph(Totals *totals, const Paragraph *paragraph) noexcept nogil:
    totals.paragraphs += 1
    totals.length += paragraph.text.length
    totals.linked += paragraph.text.length * paragraph.markup.link_density
    totals.prose += prose_of(paragraph)


cdef inline void add_totals(Totals *totals, const Totals *part) noexcept nogil:
    totals.paragraphs += part.paragraphs
    totals.length += part.length
    totals.linked += part.linked
    totals.prose += part.prose
    totals.images += part.images
    totals.fields += part.fields


cdef void *allocate(Py_ssize_t count, size_t size) except NULL:
    cdef void *memory = calloc(max(count, 1), size)
    if not memory:
        raise MemoryError
    return memory


cdef float[:, ::1] zeros(Py_ssize_t rows, Py_ssize_t columns):
    """A matrix of at least one row, as Cython has no empty arrays."""
    cdef float[:, ::1] matrix = array((max(rows, 1), columns), sizeof(float), "f")
    memset(&matrix[0, 0], 0, matrix.shape[0] * columns * sizeof(float))
    return matrix


cdef int fill_character_tables() except -1:
    for name, bit in {"commas": COMMA, "stops": STOP, "separators": SEPARATOR, "copyright": COPYRIGHT}.items():
        for character in settings["marks"][name]:
            marks[ord(character)] |= <uint8_t>bit
    kinds = {"sentence": ENDS_SENTENCE, "colon": ENDS_COLON, "question": ENDS_QUESTION, "cut_off": ENDS_CUT_OFF}
    for name, ending in kinds.items():
        for character in settings["endings"][name]:
            endings[ord(character)] = ending
    return 0


fill_character_tables()
