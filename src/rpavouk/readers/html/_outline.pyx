"""One pass over a parsed page: its paragraphs, its links, and the elements that hold them.

It reads the parser's serialisation, which is far cheaper than visiting the tree from Python. In that form every element
is closed, every attribute value has double quotes, and there are only five entities.
"""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memchr, memcmp, memset

from rpavouk.readers.html import tags

cdef extern from "string.h":
    void *memmem(const void *haystack, size_t size, const void *needle, size_t length) nogil

cdef extern from "strings.h":
    int strncasecmp(const char *one, const char *other, size_t length) nogil

cdef enum:
    SLOTS = 1024
    CACHED_NAMES = 16384
    MAX_NAME = 40

cdef int BLOCK = tags.BLOCK, SEPARATES = tags.SEPARATES, VOID = tags.VOID, RAW = tags.RAW, UNSEEN = tags.UNSEEN
cdef int EMPHASIS = tags.EMPHASIS, CODE = tags.CODE, PREFORMATTED = tags.PREFORMATTED, FIELD = tags.FIELD
cdef int HREF = tags.HREF, SRC = tags.SRC, STATES = tags.STATES, LITERAL = tags.LITERAL
cdef int BR = tags.NUMBERS["br"], IMG = tags.NUMBERS["img"], TITLE = tags.NUMBERS["title"]
cdef int SCRIPT = tags.NUMBERS["script"], NOFRAMES = tags.NUMBERS["noframes"]
cdef uint64_t HIDDEN = tags.hint_bit("hidden")
cdef list HINT_WORDS = [(word.encode(), bit) for word, bit in tags.HINT_WORDS.items()]

cdef uint64_t tag_names[SLOTS]
cdef int tag_flags[SLOTS]
cdef uint64_t tag_hints[SLOTS]
cdef uint64_t cached_names[CACHED_NAMES]
cdef uint64_t cached_hints[CACHED_NAMES]


cdef inline uint64_t hash_of(const uint8_t *start, const uint8_t *end) noexcept nogil:
    cdef uint64_t value = 0xCBF29CE484222325ULL
    while start < end:
        value = (value ^ start[0]) * 0x100000001B3ULL
        start += 1
    return value | 1


cdef inline int slot_of(uint64_t name) noexcept nogil:
    cdef int slot = (name >> 20) % SLOTS
    while tag_names[slot] and tag_names[slot] != name:
        slot = (slot + 1) % SLOTS
    return slot


cdef void register(bytes name, int flags, uint64_t hints) noexcept:
    cdef const uint8_t *start = name
    cdef uint64_t key = hash_of(start, start + len(name))
    cdef int slot = slot_of(key)
    tag_names[slot], tag_flags[slot], tag_hints[slot] = key, flags, hints


for _name, _flags in tags.FLAGS.items():
    register(_name.encode(), _flags | tags.NUMBERS[_name], tags.TAG_HINTS.get(_name, 0))


cdef uint64_t hints_of_name(const uint8_t *name, int length) except? 0:
    cdef uint64_t key = hash_of(name, name + length), hints = 0
    cdef int slot = (key >> 20) % CACHED_NAMES
    cdef bytes word
    if cached_names[slot] != key:
        for word, bit in HINT_WORDS:
            if len(word) == length or 3 < len(word) < length:  # a short word must stand alone
                if memmem(name, length, <const char *>word, len(word)):
                    hints |= <uint64_t>bit
        cached_names[slot], cached_hints[slot] = key, hints
    return cached_hints[slot]


cdef uint64_t hints_of(const uint8_t *at, const uint8_t *end) except? 0:
    """Split `mainNav side-bar2` into its words."""
    cdef uint8_t name[MAX_NAME]
    cdef int length = 0
    cdef uint64_t hints = 0
    cdef bint is_letter
    while at <= end:
        is_letter = at < end and c"a" <= at[0] | 32 <= c"z"
        if length and (not is_letter or length == MAX_NAME or (at[0] < c"a" and (at - 1)[0] >= c"a")):
            hints |= hints_of_name(name, length)
            length = 0
        if is_letter:
            name[length] = at[0] | 32
            length += 1
        at += 1
    return hints


cdef inline const uint8_t *find(const uint8_t *at, const uint8_t *end, uint8_t byte) noexcept nogil:
    cdef const uint8_t *found = <const uint8_t *>memchr(at, byte, end - at) if at < end else NULL
    return found if found else end


cdef inline const uint8_t *search(const uint8_t *at, const uint8_t *end, bytes needle) noexcept:
    cdef void *found = memmem(at, end - at, <const char *>needle, len(needle)) if at < end else NULL
    return <const uint8_t *>found if found else end


cdef inline bint equals(const uint8_t *start, const uint8_t *end, const char *word, int length) noexcept nogil:
    return end - start == length and not memcmp(start, word, length)


cdef inline bint names_script(const uint8_t *at, const uint8_t *end) noexcept nogil:
    return end - at > 6 and not strncasecmp(<const char *>at, "script", 6) and at[6] in b" \t\n\f/>"


cdef const uint8_t *script_end(const uint8_t *at, const uint8_t *end) noexcept:
    """Between `<!--` and `-->` a script may write another script, whose end tag is not its own."""
    cdef bint in_comment = False, in_inner = False
    cdef const uint8_t *start
    while at < end:
        start, at = at, find(at, end, c"<")
        if in_comment and search(start, at, b"-->") < at:
            in_comment = in_inner = False
        if end - at < 4:
            break
        if at[1] == c"/" and names_script(at + 2, end):
            if not in_inner:
                return at
            in_inner = False
        elif in_comment:
            in_inner |= names_script(at + 1, end)
        else:
            in_comment = not memcmp(at, b"<!--", 4)
        at += 1
    return end


cdef str decoded(const uint8_t *start, const uint8_t *end):
    cdef str text = PyUnicode_DecodeUTF8(<const char *>start, end - start, "replace")
    if find(start, end, c"&") < end:
        text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"').replace("&nbsp;", "\xa0")
        return text.replace("&amp;", "&")
    return text


cdef class Outline:
    def __dealloc__(self):
        free(self.elements)
        free(self.blocks)


@cython.final
cdef class _Reader:
    cdef Outline outline
    cdef const uint8_t *end
    cdef uint8_t *text
    cdef int element_room, block_room, current, holder, lowest, size, breaks_in_a_row
    cdef int in_link, in_emphasis, in_code, in_preformatted, unseen
    cdef bint with_hints
    cdef Block block

    def __dealloc__(self):
        free(self.text)

    cdef int read(self, const uint8_t *at) except -1:
        cdef const uint8_t *start
        while at < self.end:
            start, at = at, find(at, self.end, c"<")
            if at > start and not self.unseen:
                self.add_text(start, at, True)
            if at + 1 >= self.end:
                break
            if at[1] == c"/":
                at = self.close(at + 2)
            elif self.end - at > 3 and not memcmp(at, b"<!--", 4):
                at = search(at + 4, self.end, b"-->") + 3
            elif at[1] == c"!" or at[1] == c"?":
                at = find(at, self.end, c">") + 1
            else:
                at = self.open(at + 1)
        return self.end_block()

    cdef int add_text(self, const uint8_t *at, const uint8_t *end, bint escaped) except -1:
        cdef uint8_t byte
        cdef uint8_t *text = self.text
        cdef int size = self.size, start = size, newlines = 0
        while at < end:
            byte = at[0]
            at += 1
            if byte == c"&" and escaped and end - at >= 3:
                if not memcmp(at, b"lt;", 3) or not memcmp(at, b"gt;", 3):
                    byte, at = c"<" if at[0] == c"l" else c">", at + 3
                elif end - at >= 4 and not memcmp(at, b"amp;", 4):
                    at += 4
                elif end - at >= 5 and (not memcmp(at, b"nbsp;", 5) or not memcmp(at, b"quot;", 5)):
                    byte, at = 32 if at[0] == c"n" else c'"', at + 5
            if byte > 32:
                text[size] = byte
                size += 1
                newlines = 0
            elif byte == 32 or 9 <= byte <= 13:
                if size and text[size - 1] != 32:
                    text[size] = 32
                    size += 1
                newlines += byte == 10
                if newlines == 2 and self.in_preformatted:
                    self.count_text(start, size)
                    self.end_block()
                    size = start = 0
        self.count_text(start, size)
        return 0

    cdef void count_text(self, int start, int size) noexcept:
        cdef int added = size - start
        self.size = size
        if added > 1 or (added and self.text[start] != 32):
            if not start:
                self.lowest, self.block.holder = self.current, self.holder
            self.block.element = self.lowest
            self.block.linked += added * (self.in_link > 0)
            self.block.emphasised += added * (self.in_emphasis > 0)
            self.block.coded += added * (self.in_code > 0)
            self.breaks_in_a_row = 0

    cdef void add_space(self) noexcept:
        if self.size and self.text[self.size - 1] != 32:
            self.text[self.size] = 32
            self.size += 1

    cdef int end_block(self) except -1:
        cdef Outline outline = self.outline
        if self.size:
            self.block.size = self.size - (self.text[self.size - 1] == 32)
            if outline.block_count == self.block_room:
                self.block_room = 2 * self.block_room + 64
                outline.blocks = <Block *>grown(outline.blocks, self.block_room * sizeof(Block))
            if 5 * self.block.coded > 4 * self.block.size:
                outline.code.append(outline.block_count)
            outline.blocks[outline.block_count] = self.block
            outline.block_count += 1
            outline.paragraphs.append(PyUnicode_DecodeUTF8(<char *>self.text, self.block.size, "replace"))
            self.size = 0
        memset(&self.block, 0, sizeof(Block))
        return 0

    cdef const uint8_t *open(self, const uint8_t *name) except NULL:
        cdef Outline outline = self.outline
        cdef const uint8_t *at = name
        cdef const uint8_t *name_end
        cdef const uint8_t *tag_end = find(name, self.end, c">")
        cdef Element element
        cdef int slot, flags, number
        while at < tag_end and at[0] != 32:
            at += 1
        name_end = at
        element.name = hash_of(name, name_end)
        slot = slot_of(element.name)
        flags, number = tag_flags[slot], tag_flags[slot] & 0xFF
        element.tag, element.hints, element.images, element.fields = flags, tag_hints[slot], 0, 0
        element.parent, element.depth = self.current, outline.elements[self.current].depth + 1
        element.path = outline.elements[self.current].path * 31 + <uint32_t>element.name
        if flags & (HREF | SRC | STATES) or self.with_hints:
            self.read_attributes(&element, name, name_end, tag_end)
        at = tag_end + 1
        if flags & RAW or (number == TITLE and not self.unseen and outline.title is None):
            name_end = script_end(at, self.end) if number == SCRIPT else self.end_tag(name, name_end, at)
            if number == TITLE:
                outline.title = decoded(min(at, name_end), name_end)
            elif number == NOFRAMES:
                outline.frameless.append(PyUnicode_DecodeUTF8(<const char *>at, max(name_end - at, 0), "replace"))
            elif number == SCRIPT and search(name, tag_end, b"json") == tag_end and name_end > at:
                outline.scripts.append(at[: name_end - at])
            self.cross(flags)
            return find(name_end, self.end, c">") + 1
        if number == BR:
            self.block.breaks += 1
            self.breaks_in_a_row += 1
        self.cross(flags | (BLOCK if number == BR and self.breaks_in_a_row > 1 else 0))
        outline.elements[self.current].images += number == IMG
        outline.elements[self.current].fields += (flags & FIELD) != 0
        if not flags & VOID:
            if outline.element_count == self.element_room:
                self.element_room *= 2
                outline.elements = <Element *>grown(outline.elements, self.element_room * sizeof(Element))
            self.current = outline.element_count
            outline.elements[self.current] = element
            outline.element_count += 1
            self.holder = self.current if flags & BLOCK else self.holder
            self.nest(element.tag, 1)
        if flags & LITERAL:
            at = self.end_tag(name, name_end, at)
            if not self.unseen:
                self.add_text(tag_end + 1, at, False)
        return at

    cdef const uint8_t *end_tag(self, const uint8_t *name, const uint8_t *name_end, const uint8_t *at) except NULL:
        return search(at, self.end, b"</" + name[: name_end - name] + b">")

    cdef int read_attributes(
        self, Element *element, const uint8_t *name, const uint8_t *at, const uint8_t *end
    ) except -1:
        cdef const uint8_t *key
        cdef const uint8_t *key_end
        cdef const uint8_t *value
        cdef dict stated = {"": decoded(name, at)} if element.tag & STATES else None
        cdef bint is_link = False
        while at < end:
            key = at + 1
            key_end = find(key + 1, end, c"=")
            value = min(key_end + 2, end)
            at = find(value, end, c'"')
            if stated is not None:
                stated[decoded(key, max(key, key_end))] = decoded(value, at)
            elif element.tag & (HREF | SRC) and (
                equals(key, key_end, "href", 4) if element.tag & HREF else equals(key, key_end, "src", 3)
            ):
                is_link = True
                key_end = find(value, at, c"#")
                if key_end > value:
                    self.outline.links.append(decoded(value, key_end))
            elif element.tag & HREF and equals(key, key_end, "rel", 3) and search(value, at, b"license") < at:
                self.outline.statements.append({"": "a", "rel": "license", "href": decoded(name, end)})
            elif not self.with_hints or element.depth <= 2:  # the classes of <body> describe the whole page
                pass
            elif equals(key, key_end, "class", 5):
                element.hints |= hints_of(value, at)
                element.path = element.path * 31 + <uint32_t>hash_of(value, find(value, at, 32))
            elif (
                equals(key, key_end, "id", 2) or equals(key, key_end, "role", 4) or equals(key, key_end, "itemprop", 8)
            ):
                element.hints |= hints_of(value, at)
            elif equals(key, key_end, "hidden", 6) or (equals(key, key_end, "aria-hidden", 11) and at - value == 4):
                element.hints |= HIDDEN
            elif equals(key, key_end, "style", 5):
                if search(value, at, b"display:none") < at or search(value, at, b"display: none") < at:
                    element.hints |= HIDDEN
            at += 1
        if stated is not None:
            self.outline.statements.append(stated)
        if not is_link:
            element.tag &= ~HREF
        self.block.links += is_link
        return 0

    cdef const uint8_t *close(self, const uint8_t *name) except NULL:
        cdef const uint8_t *end = find(name, self.end, c">")
        cdef Element *elements = self.outline.elements
        cdef Element *element = &elements[self.current]
        if self.current and element.name == hash_of(name, end):
            self.nest(element.tag, -1)
            self.cross(element.tag)
            if self.holder == self.current:
                self.holder = element.parent
                while self.holder and not elements[self.holder].tag & BLOCK:
                    self.holder = elements[self.holder].parent
            self.current = element.parent
            self.lowest = min(self.lowest, self.current)
        return end + 1

    cdef inline int cross(self, int flags) except -1:
        if flags & BLOCK and not self.unseen:
            self.end_block()
        elif flags & SEPARATES:
            self.add_space()
        return 0

    cdef inline void nest(self, int flags, int step) noexcept:
        self.in_link += step * ((flags & HREF) != 0)
        self.in_emphasis += step * ((flags & EMPHASIS) != 0)
        self.in_code += step * ((flags & CODE) != 0)
        self.in_preformatted += step * ((flags & PREFORMATTED) != 0)
        self.unseen += step * ((flags & UNSEEN) != 0)


cdef void *grown(void *memory, size_t size) except NULL:
    memory = realloc(memory, size)
    if not memory:
        raise MemoryError
    return memory


def read_outline(bytes html not None, bint with_hints):
    cdef _Reader reader = _Reader()
    cdef Outline outline = Outline()
    cdef const uint8_t *start = html
    outline.paragraphs, outline.links, outline.scripts, outline.frameless = [], [], [], []
    outline.statements, outline.code = [], []
    outline.elements, outline.element_count = <Element *>calloc(256, sizeof(Element)), 1
    reader.outline, reader.end, reader.with_hints, reader.element_room = outline, start + len(html), with_hints, 256
    reader.text = <uint8_t *>malloc(len(html) + 1)
    if not (outline.elements and reader.text):
        raise MemoryError
    reader.read(start)
    return outline
