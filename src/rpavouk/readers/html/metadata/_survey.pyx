"""The elements around a page's paragraphs. _survey.pyi describes the methods."""

cimport cython
from cpython.unicode cimport Py_UNICODE_ISALNUM, Py_UNICODE_TOLOWER, PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free

from rpavouk.readers.html._markup cimport (
    Attribute,
    StartTag,
    decoded,
    is_named,
    read_attribute,
    read_entity,
    start_tag_at,
    unescaped,
)
from rpavouk.readers.html._outline cimport ROOT, Block, Element, Outline
from rpavouk.readers.html._spans cimport contains, find
from rpavouk.readers.html.metadata._marking cimport marks_of

from rpavouk.readers.html.metadata import marks as names
from rpavouk.readers.html.tags import Role

cdef enum:
    MAX_KEY = 400
    MIN_TEXT = 110  # bytes outside links that make a paragraph running text
    MAX_FIELD_PARAGRAPHS = 4  # a larger element that is marked as an author or a date holds more than that
    MAX_DEPTH = 60  # ancestors that are looked at
    MIN_ARTICLE_SHARE = 4  # an article has at least a quarter of the text from its headline on
    MAX_LEVEL = 4  # of a heading that may be the headline even though no title names it
    MIN_DATE_DIGITS = 3  # as in 3 Apr 21
    MAX_WORD = 20
    MAX_WORD_PLACE = 5
    KNOWN = 1 << 30

cdef int DATED = names.DATED, TITLE = names.TITLE, BLOCK = Role.BLOCK
cdef int COMMENT = names.COMMENT, NOT_TEXT = names.ELSEWHERE | names.FOOTER | names.HIDDEN

cdef struct Extent:
    int first, count  # of the element's paragraphs
    int text  # its bytes of running text
    int level  # of the heading that it is or stands in
    int marks  # with KNOWN, once they have been read


def key_of(str text not None):
    cdef Py_UCS4 key[MAX_KEY]
    cdef Py_UCS4 letter
    cdef int size = 0
    for letter in text:
        if size == MAX_KEY:
            break
        if "a" <= letter <= "z":
            key[size] = letter
            size += 1
        elif letter > " " and Py_UNICODE_ISALNUM(letter):
            key[size] = Py_UNICODE_TOLOWER(letter)
            size += 1
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, key, size)


@cython.final
cdef class Survey:
    cdef Outline outline
    cdef readonly list paragraphs
    cdef const Element *elements
    cdef Extent *extents
    cdef const uint8_t *html
    cdef const uint8_t *end

    def __cinit__(self, Outline outline not None):
        self.outline, self.paragraphs, self.elements = outline, outline.paragraphs, outline.elements
        self.html = outline.html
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
        for index in range(self.outline.block_count):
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

    cdef inline const Block *block(self, int at) except NULL:
        if not 0 <= at < self.outline.block_count:
            raise IndexError(at)
        return &self.outline.blocks[at]

    cdef inline int start_of(self, int at) noexcept:
        return self.outline.blocks[at].start if 0 <= at < self.outline.block_count else self.end - self.html

    cdef inline int own_marks(self, int element) noexcept:
        if not self.extents[element].marks:
            self.extents[element].marks = marks_of(&self.elements[element], self.html, self.end) | KNOWN
        return self.extents[element].marks ^ KNOWN

    cdef inline bint holds(self, int element, int at) noexcept:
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

    cdef int element_at(self, int offset) noexcept:
        """The last element that begins before this place."""
        cdef int low = ROOT, high = self.outline.element_count, middle
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.elements[middle].start < offset else (low, middle)
        return low

    cdef int paragraph_at(self, int offset) noexcept:
        """The last paragraph that begins before this place, or else the first."""
        cdef int low = 0, high = self.outline.block_count, middle
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.outline.blocks[middle].start < offset else (low, middle)
        return low

    cdef int paragraph_beside(self, int link) noexcept:
        cdef int holder = link, at = self.paragraph_at(self.elements[link].end)
        while holder != ROOT and not self.elements[holder].roles & BLOCK:
            holder = self.elements[holder].parent
        if not self.extents[holder].count:
            return -1
        return max(at, self.extents[holder].first)

    def level(self, int at):
        return self.extents[self.block(at).element].level

    def link(self, int at):
        cdef const Block *block = self.block(at)
        return self.outline.links[block.link - 1] if block.link and block.linked > block.size // 2 else None

    def is_text(self, int at):
        return text_in(self.block(at)) > 0

    def next_text(self, int at):
        while at < self.outline.block_count and not text_in(self.block(at)):
            at += 1
        return at

    def text_before(self, int at):
        cdef int index, size = 0
        for index in range(min(at, self.outline.block_count)):
            size += text_in(&self.outline.blocks[index])
        return size / <double>max(self.extents[ROOT].text, 1)

    def link_count(self, int at):
        return self.block(at).links if self.block(at).link else 0

    def marks(self, int at):
        return self.marks_around(self.block(at).element, -1, 1)

    def setting(self, int at, int headline=-1):
        return self.marks_around(self.block(at).element, headline, self.outline.block_count)

    def shared(self, int one, int other):
        cdef int element = self.block(one).element
        while element != ROOT and not self.holds(element, other):
            element = self.elements[element].parent
        return self.extents[element].first, self.extents[element].first + self.extents[element].count

    def last_text(self, int headline):
        cdef int element = self.block(headline).element, last = headline, at, setting
        cdef int size = 0
        for at in range(headline + 1, self.outline.block_count):
            while element != ROOT and not self.holds(element, at):
                if size > self.extents[ROOT].text // MIN_ARTICLE_SHARE:
                    return last
                element = self.elements[element].parent
            if text_in(&self.outline.blocks[at]):
                setting = self.marks_around(self.outline.blocks[at].element, headline, self.outline.block_count)
                if setting & COMMENT and size:
                    break
                if not setting & NOT_TEXT:
                    last, size = at, size + text_in(&self.outline.blocks[at])
        return last

    def titled(self, list keys not None, int max_length, int limit):
        cdef list found = []
        cdef const Block *block
        cdef str text, key, title
        cdef int at, longest = max(map(len, keys), default=0)
        for at in range(self.outline.block_count):
            block, text = &self.outline.blocks[at], self.paragraphs[at]
            if len(found) == limit:
                break
            if len(text) > max_length:
                continue
            if 0 < self.extents[block.element].level <= MAX_LEVEL:
                found.append((at, key_of(text)))
            elif not block.linked and self.marks_around(block.element, -1, 1) & TITLE:
                found.append((at, key_of(text)))
            elif len(text) < 2 * longest:
                key = key_of(text)
                for title in keys:
                    if 4 * len(key) > len(title) and key in title:
                        found.append((at, key))
                        break
        return found

    def having(self, int marks, int start, int stop):
        cdef list found = []
        cdef const Extent *extent
        cdef int element = self.block(start).holder, at, first
        cdef int end = self.start_of(stop)
        if self.extents[element].count > MAX_FIELD_PARAGRAPHS:
            element = self.element_at(self.block(max(start - 1, 0)).start)
        while element != ROOT and self.extents[self.elements[element].parent].count <= MAX_FIELD_PARAGRAPHS:
            element = self.elements[element].parent
        while element < self.outline.element_count and self.elements[element].start < end:
            extent = &self.extents[element]
            if extent.count <= MAX_FIELD_PARAGRAPHS and self.own_marks(element) & marks:
                first = extent.first if extent.count else self.paragraph_at(self.elements[element].end)
                for at in range(max(first, start), min(first + max(extent.count, 1), stop)):
                    found.append(at)
                    start = at + 1
            element += 1
        return found

    def has_numbers(self, int at):
        cdef Py_UCS4 letter
        cdef int numbers = 0, digits = 0
        cdef bint in_number = False
        self.block(at)
        for letter in <str>self.paragraphs[at]:
            if letter == "年":
                return True
            numbers += letter.isdecimal() and not in_number
            in_number = letter.isdecimal()
            digits += in_number
        return numbers > 1 and digits >= MIN_DATE_DIGITS

    def has_word(self, int at, frozenset anywhere not None, frozenset first not None):
        cdef Py_UCS4 word[MAX_WORD]
        cdef Py_UCS4 letter
        cdef int size = 0, place = 0
        self.block(at)
        for letter in <str>self.paragraphs[at] + " ":
            if letter.isalpha():
                word[min(size, MAX_WORD - 1)] = Py_UNICODE_TOLOWER(letter)
                size += 1
                continue
            if size and place < MAX_WORD_PLACE:
                text = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, word, min(size, MAX_WORD))
                if text in anywhere or (not place and text in first):
                    return True
            place = place + (size > 0) if letter < 128 and letter != "|" and letter != "-" else 0
            size = 0
        return False

    def pieces(self, int at, int headline):
        cdef const uint8_t *run = self.html + self.block(at).start
        cdef const uint8_t *end = self.html + self.start_of(at + 1)
        cdef bytes paragraph = (<str>self.paragraphs[at]).encode()
        cdef const uint8_t *text = paragraph
        cdef const uint8_t *text_end = text + len(paragraph)
        cdef const uint8_t *run_end
        cdef const uint8_t *after
        cdef int element, marks
        cdef list found = []
        while run < end and text < text_end:
            run_end = find(run, end, c"<")
            after = skip_same(run, run_end, text, text_end)
            if after > text:
                element = self.element_at(run - self.html)
                while element != ROOT and self.elements[element].end <= run - self.html:
                    element = self.elements[element].parent
                marks = self.marks_around(element, headline, MAX_FIELD_PARAGRAPHS)
                found.append((decoded(text, after), marks, self.stated_date(element) if marks & DATED else ""))
                text = after
            run = find(run_end, end, c">") + 1
        if text < text_end:
            found.append((decoded(text, text_end), 0, ""))
        return found

    cdef str stated_date(self, int element):
        cdef StartTag tag
        cdef Attribute attribute
        cdef const uint8_t *at
        cdef str title = ""
        cdef int _depth
        for _depth in range(MAX_FIELD_PARAGRAPHS):
            if element == ROOT or self.extents[element].count > MAX_FIELD_PARAGRAPHS:
                break
            tag = start_tag_at(self.html + self.elements[element].start + 1, self.end)
            at = tag.name_end
            while at < tag.end:
                at = read_attribute(at, tag.end, &attribute)
                if is_named(&attribute, "datetime") or is_named(&attribute, "content"):
                    return unescaped(attribute.value, min(attribute.value_end, attribute.value + MAX_KEY))
                if is_named(&attribute, "title") and self.own_marks(element) & DATED:
                    title = unescaped(attribute.value, min(attribute.value_end, attribute.value + MAX_KEY))
            element = self.elements[element].parent
        return title

    def links_with(self, bytes word not None, int limit):
        cdef list found = []
        cdef StartTag tag
        cdef int element, setting
        for element in range(ROOT + 1, self.outline.element_count):
            tag = start_tag_at(self.html + self.elements[element].start + 1, self.end)
            if tag.name_end - tag.name == 1 and tag.name[0] == c"a" and contains(tag.name, tag.end, word):
                setting = self.marks_around(self.elements[element].parent, -1, self.outline.block_count)
                found.append((unescaped(tag.name, tag.end), self.paragraph_beside(element), setting))
                if len(found) == limit:
                    break
        return found


cdef inline int text_in(const Block *block) noexcept:
    cdef int size = block.size - block.linked
    return size if size >= MIN_TEXT else 0


cdef const uint8_t *skip_same(
    const uint8_t *run, const uint8_t *run_end, const uint8_t *text, const uint8_t *text_end
) noexcept:
    """Pass the start of a paragraph's text if this run of HTML gave it, which a script or a comment did not."""
    cdef const uint8_t *at = text
    cdef uint8_t byte
    while run < run_end:
        byte = run[0]
        run += 1
        if byte == c"&":
            run += read_entity(run, run_end, &byte)
        if byte > c" ":
            at += at < text_end and at[0] == c" "
            if at == text_end or at[0] != byte:
                return text
            at += 1
    return at
