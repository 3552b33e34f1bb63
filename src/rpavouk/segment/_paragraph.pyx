"""The paragraph that is being split: an array of characters and one of tokens, which the other kernels work on."""

cimport cython
from cpython.unicode cimport PyUnicode_1BYTE_KIND, PyUnicode_2BYTE_KIND, PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free, malloc

from rpavouk.segment._characters cimport SPACE, class_table, classes_of

cdef enum:
    MAX_CHARACTERS = 1 << 28  # offsets are C ints
    LEAST_CAPACITY = 1 << 12
    MAX_KEPT_CAPACITY = 1 << 20  # a larger paragraph's memory is given back when the next one comes

ctypedef fused CodeUnit:
    uint8_t
    uint16_t
    uint32_t

cdef Character MARGIN_SPACE = Character(c" ", SPACE)
cdef Character NO_CHARACTER = Character(0, 0)
cdef Roles NO_ROLES
cdef Token EDGE_TOKEN = Token(
    first=&NO_CHARACTER, end=&NO_CHARACTER, roles=&NO_ROLES, run=0, kind=EDGE, spaced=True, ends_sentence=False
)


@cython.final
cdef class Paragraph:
    def __dealloc__(self):
        free(self.memory)

    cdef int load(self, str text, list run_starts, list run_rules) except -1:
        """Take a new text, as yet without tokens. From `run_starts[n]` on, `run_rules[n]` hold."""
        cdef Py_ssize_t index, size = len(text)
        if not run_rules or len(run_starts) != len(run_rules):
            raise ValueError("each start needs its rules")
        for rules in run_rules:
            if type(rules) is not Rules:
                raise TypeError("these are not rules")
        self.reserve(size)
        if PyUnicode_KIND(text) == PyUnicode_1BYTE_KIND:
            self.classes = copy(<uint8_t *>PyUnicode_DATA(text), size, self.characters)
        elif PyUnicode_KIND(text) == PyUnicode_2BYTE_KIND:
            self.classes = copy(<uint16_t *>PyUnicode_DATA(text), size, self.characters)
        else:
            self.classes = copy(<uint32_t *>PyUnicode_DATA(text), size, self.characters)
        for index in range(CHARACTER_MARGIN):
            self.characters[size + index] = MARGIN_SPACE
        self.end, self.tokens_end = self.characters + size, self.tokens
        self.run_starts, self.run_rules = run_starts, run_rules
        return 0

    cdef int reserve(self, Py_ssize_t size) except -1:
        """Make room for so many characters, for as many tokens, and for the margins of both."""
        cdef size_t capacity = max(size, <Py_ssize_t>LEAST_CAPACITY)
        cdef size_t tokens = capacity + 2 * TOKEN_MARGIN, characters = capacity + 2 * CHARACTER_MARGIN
        cdef int index
        if size < self.capacity <= MAX_KEPT_CAPACITY:
            return 0
        if size > MAX_CHARACTERS:
            raise ValueError(f"a paragraph of more than {MAX_CHARACTERS // 10**6} million characters")
        free(self.memory)
        self.memory, self.capacity = malloc(tokens * sizeof(Token) + characters * sizeof(Character)), 0
        if not self.memory:
            raise MemoryError
        self.capacity = capacity
        self.tokens = <Token *>self.memory + TOKEN_MARGIN
        self.characters = <Character *>(<Token *>self.memory + tokens) + CHARACTER_MARGIN
        for index in range(TOKEN_MARGIN):
            self.tokens[-1 - index] = EDGE_TOKEN
        for index in range(CHARACTER_MARGIN):
            self.characters[-1 - index] = MARGIN_SPACE
        return 0

    cdef void end_tokens(self, Token *end) noexcept:
        """Note that the tokens before `end` are all, and put the margin after them."""
        cdef int index
        self.tokens_end = end
        for index in range(TOKEN_MARGIN):
            end[index] = EDGE_TOKEN


cdef uint32_t copy(const CodeUnit *codes, Py_ssize_t size, Character *characters) except? 0:
    """Copy characters with their classes, and return the union of those."""
    cdef const uint32_t *table = class_table()
    cdef uint32_t code, classes, seen = 0
    cdef Py_ssize_t index
    for index in range(size):
        code = codes[index]
        classes = classes_of(table, code)
        characters[index].code, characters[index].classes = code, classes
        seen |= classes
    return seen
