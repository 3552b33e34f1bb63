"""Sentence ends, and writing the tagged format.

Rules settle the clear cases. The others go to a logistic regression over hashed features, each of which has a weight
for all languages and one for the language at hand. tools/fit_sentences.py fits it.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from rpavouk.segment._characters cimport (
    CLOSES, DIGIT, LETTER, LOWER, OPENS, QUOTE, STOP, SURE_STOP, UNSPACED, UPPER
)
from rpavouk.segment._tokens cimport (
    ABBREVIATION, DOTTED, FACE, FINAL_ABBREVIATION, NUMBER, OPENER, PUNCTUATION, WORD, Rules, Token, Tokens
)

cdef enum:
    WEIGHT_BITS = 18
    MAX_FEATURES = 24
    LONGEST_SENTENCE = 1000  # tokens
    # Shapes of words. That of a punctuation mark is its character.
    NOTHING = 0
    SMALL = 1
    CAPITALISED = 2
    CAPITALS = 3
    INITIAL = 4
    SMALL_LETTER = 5
    SHORT_NUMBER = 6
    LONG_NUMBER = 7
    OTHER_NUMBER = 8
    KIND_SHAPES = 10

WEIGHTS = 1 << WEIGHT_BITS


cdef inline uint64_t join(uint64_t one, uint64_t other) noexcept nogil:
    return ((one ^ (one >> 31)) + other + 1) * 0xBF58476D1CE4E5B9ULL


cdef inline bint is_thai(uint32_t code) noexcept nogil:
    """Or Lao. Their sentences end at a space."""
    return 0xE00 <= code <= 0xEFF


cdef inline int bucket(int number) noexcept nogil:
    return number if number < 4 else 4 if number < 7 else 5 if number < 12 else 6 if number < 25 else 7


@cython.final
cdef class Splitter:
    cdef Tokens found
    cdef const int8_t[::1] weights
    cdef object dictionary
    cdef public list examples
    cdef uint64_t features[MAX_FEATURES]
    cdef int count, since_stop, brackets, quotes

    def __init__(self, weights, dictionary):
        if len(weights) != WEIGHTS:
            raise ValueError("the sentence model has the wrong size")
        self.found, self.weights, self.dictionary = Tokens(), weights, dictionary

    def tagged(self, str text not None, list starts not None, list rules not None, Rules own not None, int depth):
        if not rules or len(starts) != len(rules):
            raise ValueError("each start needs its rules")
        for each in rules:
            if type(each) is not Rules:
                raise TypeError("these are not rules")
        self.found.split(text, starts, rules, self.dictionary)
        if not self.found.count:
            return b""
        self.find_ends()
        self.attach_dots()
        return self.write(own, depth)

    cdef inline uint32_t first(self, int index) noexcept:
        return self.found.text[self.found.tokens[index].start] if 0 <= index < self.found.count else 0

    cdef inline uint32_t classes(self, int index) noexcept:
        return self.found.classes[self.found.tokens[index].start] if 0 <= index < self.found.count else 0

    cdef inline bint spaced(self, int index) noexcept:
        """Whether a space, or an edge of the paragraph, stands before the token."""
        cdef Token *tokens = self.found.tokens
        return not 0 < index < self.found.count or tokens[index].start > tokens[index - 1].end

    cdef inline uint64_t key(self, int index) noexcept:
        cdef Token *tokens = self.found.tokens
        return self.found.key(tokens[index].start, tokens[index].end) if 0 <= index < self.found.count else 0

    cdef inline int length(self, int index) noexcept:
        return self.found.tokens[index].end - self.found.tokens[index].start if 0 <= index < self.found.count else 0

    cdef inline bint is_dot(self, int index) noexcept:
        return self.first(index) == c"." and self.length(index) == 1

    cdef int shape(self, int index) noexcept:
        cdef uint32_t classes = self.classes(index), code = self.first(index)
        cdef Token *token = &self.found.tokens[index if classes else 0]
        cdef int length = token.end - token.start
        if not classes:
            return NOTHING
        if token.kind == PUNCTUATION:
            return c'"' if classes & QUOTE else c"-" if 0x2010 <= code <= 0x2015 else code
        if token.kind == NUMBER:
            if self.found.skip(token.start, DIGIT) < token.end:
                return OTHER_NUMBER
            return SHORT_NUMBER if length <= 2 else LONG_NUMBER
        if token.kind != WORD:
            return KIND_SHAPES + token.kind
        if classes & UPPER:
            return INITIAL if length == 1 else CAPITALS if self.found.classes[token.end - 1] & UPPER else CAPITALISED
        return SMALL_LETTER if length == 1 and classes & LOWER else SMALL

    cdef int find_ends(self) except -1:
        cdef Token *tokens = self.found.tokens
        cdef int index, stop = -1, start = 0, note_end = -1
        cdef uint32_t classes, following
        cdef Rules rules = self.found.rules[0]
        cdef bint ends
        self.since_stop = self.brackets = self.quotes = 0
        for index in range(self.found.count - 1):
            if index == 0 or tokens[index].run != tokens[index - 1].run:
                rules = self.found.rules[tokens[index].run]
            classes, following = self.classes(index), self.classes(index + 1)
            self.since_stop += 1
            if index < note_end:
                continue
            if not classes & (LETTER | DIGIT):
                self.brackets = max(self.brackets + ((classes & OPENS) != 0) - ((classes & CLOSES) != 0), 0)
                self.quotes += (classes & QUOTE) != 0 and self.first(index) not in (c"'", 0x2019)
            if classes & STOP or (rules.on.semicolon_asks and self.first(index) == c";"):
                stop = index
            elif stop >= 0 and (index - stop > 24 or not (classes & (CLOSES | QUOTE) or tokens[index].kind == FACE)):
                stop = -1
            if not following & (LETTER | DIGIT) and self.goes_on(index + 1):
                ends = False
            elif stop >= 0 and self.is_note(index + 1):
                ends, note_end = False, index + 3
            elif stop >= 0:
                ends = self.ends_after_stop(stop, index, start, rules)
                self.since_stop = 0 if ends or not following & LOWER else self.since_stop
            elif following & LOWER and tokens[index].kind <= NUMBER or not self.spaced(index + 1):
                ends = False
            elif is_thai(self.first(index + 1)) or following & (UPPER | LOWER) or not following & (LETTER | DIGIT):
                ends = self.is_likely(index, -1, start, rules)
            else:
                ends = False
            if ends or index - start + 1 >= LONGEST_SENTENCE:
                tokens[index].ends_sentence = True
                start, stop, self.since_stop = index + 1, -1, 0
                self.brackets = 0
        tokens[self.found.count - 1].ends_sentence = True
        return 0

    cdef bint goes_on(self, int index) noexcept:
        """Whether no sentence can start with this punctuation."""
        if self.classes(index) & (STOP | CLOSES) or self.first(index) in (c"/", c"%"):
            return True
        if self.classes(index) & QUOTE or self.shape(index) == c"-":
            index += 1
            if self.is_dot(index) and not self.is_dot(index + 1):
                return True
        return self.first(index) in (c",", c";", c":", 0xFF0C, 0x3001, 0x60C)

    cdef inline bint is_closing(self, int index) noexcept:
        return self.first(index) == c'"' and self.quotes & 1

    cdef bint is_note(self, int index) noexcept:
        """A mark such as [17] or […] belongs to the sentence before it."""
        if self.first(index) != c"[" or self.first(index + 2) != c"]" or self.classes(index + 3) & LOWER:
            return False
        return self.shape(index + 1) in (SHORT_NUMBER, LONG_NUMBER, SMALL_LETTER, c".", 0x2026)

    cdef bint ends_after_stop(self, int stop, int index, int start, Rules rules) except -1:
        cdef int before = self.shape(stop - 1), after = self.shape(index + 1), listed = 0
        cdef uint32_t following = self.classes(index + 1)
        cdef bint glued = not self.spaced(index + 1)
        if following & QUOTE and self.first(index + 1) not in (0x201E, 0x201A):
            if glued and not (self.classes(stop) & SURE_STOP and self.first(index + 1) in (0x201C, 0x2018)):
                return False
            if self.spaced(index + 2) and (self.first(index + 1) in (0xBB, 0x201D) or self.is_closing(index + 1)):
                return False
        if self.classes(stop) & SURE_STOP:
            return index == stop or not 0x3041 <= self.first(index + 1) <= 0x309F  # 「…。」と言った goes on
        if glued and not following & (UPPER | UNSPACED) and not (following & OPENS and self.first(index + 1) > 127):
            return False
        if stop == start:
            return False
        if self.first(index + 1) == c"(" and self.shape(index + 2) == LONG_NUMBER:  # a year
            return False
        if self.is_dot(stop) and not self.spaced(stop):
            listed = rules.look_up(self.key(stop - 1))
            if before == CAPITALS and after == CAPITALISED:  # an acronym, though spelt like an abbreviation
                listed = 0
            if listed & (ABBREVIATION | FINAL_ABBREVIATION) or before == SMALL_LETTER:
                if following & LOWER or after == c"-":
                    return False
            elif following & UPPER and not glued and before in (SMALL, CAPITALISED, CAPITALS) and not self.brackets:
                if self.length(stop - 1) > 3 or listed & OPENER:
                    return True
            elif before == LONG_NUMBER and rules.on.ordinals and following & LOWER:
                return False
        if index == stop and self.is_dot(stop) and not self.spaced(stop):
            if stop == start + 1 and before in (SHORT_NUMBER, OTHER_NUMBER, INITIAL, SMALL_LETTER):  # a list's label
                return False
            if not (following & UPPER and rules.look_up(self.key(index + 1)) & OPENER and not self.is_dot(index + 2)):
                if before == INITIAL or (listed & ABBREVIATION and not listed & FINAL_ABBREVIATION):
                    return False
                if before == SHORT_NUMBER and rules.on.ordinals:
                    if following & (LOWER | DIGIT) or (rules.on.capital_nouns and after == CAPITALISED):
                        return False
        return self.is_likely(index, stop, start, rules)

    cdef inline void note(self, uint64_t one, uint64_t two=0, uint64_t three=0, uint64_t four=0) noexcept:
        cdef uint64_t kind = (4 * self.count + self.features[0]) << 40
        self.features[self.count] = join(join(join(join(kind, one), two), three), four)
        self.count += 1

    cdef bint is_likely(self, int index, int stop, int start, Rules rules) except -1:
        cdef int last = stop - 1 if stop >= 0 else index, head = index + 1, ahead = 1, total = 0, number
        cdef int before, after, listed, opener, mark = 0, tail = 0
        cdef uint64_t slot
        while stop >= 0 and last > 0 and stop - last < 6 and self.classes(last) & STOP:
            last -= 1
        while head - index < 3 and not self.classes(head) & (LETTER | DIGIT) and head + 1 < self.found.count:
            head += 1
        while ahead < 12 and index + ahead < self.found.count and not self.classes(index + ahead) & STOP:
            ahead += 1
        before, after = self.shape(last), self.shape(head)
        if after == SMALL and not self.classes(head) & LOWER and stop >= 0:  # a script without capitals
            after = CAPITALISED
        after += 1000 * self.shape(index + 1) if head > index + 1 else 0
        listed = rules.look_up(self.key(last)) & (ABBREVIATION | FINAL_ABBREVIATION | OPENER)
        opener = rules.look_up(self.key(head)) & OPENER
        if stop >= 0:
            mark = c"?" if self.first(stop) == c";" else self.first(stop)
            if mark == c"." and (stop - last > 1 or not self.is_dot(stop)):
                mark = 0x2026
            tail = 4 * self.shape(index) if index > stop and self.first(index) != c"]" else 0
            tail += 2 * self.spaced(stop) + self.spaced(index + 1)
        self.features[0], self.count = 2 * (stop >= 0) + is_thai(self.first(index + 1)), 1
        self.note(mark, after, tail & 1)
        self.note(mark, after, tail)
        self.note(mark, before, listed)
        self.note(mark, after, opener)
        self.note(before, after, opener, listed)
        self.note(self.key(last), mark)
        self.note(self.key(head), after)
        self.note(self.shape(last - 1), before, opener)
        self.note(after, self.shape(head + 1), opener)
        self.note(bucket(self.since_stop), before, mark)
        self.note(bucket(ahead), after, opener)
        self.note(self.brackets > 0, self.quotes & 1, mark, after)
        self.note(self.classes(start) & LOWER, self.classes(self.found.count - 1) & STOP, stop >= 0 and mark, after)
        if stop >= 0:
            self.note(min(self.length(last), 5), before, after)
            self.note(self.key(last - 1), before)
            self.note(self.quotes & 1, tail, self.shape(index + 1), self.spaced(index + 2))
        else:
            self.note(self.key(head + 1), after, opener)
        slots = None if self.examples is None else []
        for number in range(2 * self.count):
            slot = join(self.features[number >> 1], rules.seed if number & 1 else 0) >> (64 - WEIGHT_BITS)
            total += self.weights[slot]
            if slots is not None:
                slots.append(slot)
        if slots is not None:
            self.examples.append((self.found.tokens[index].end, stop >= 0, slots))
        return total > 0

    cdef int attach_dots(self) except -1:
        """Where the language's treebanks do so, an abbreviation or ordinal inside a sentence keeps its dot."""
        cdef Token *tokens = self.found.tokens
        cdef int index, count = 0, before
        cdef Rules rules
        cdef bint attach
        for index in range(1, self.found.count):
            if self.is_dot(index) and not tokens[index].ends_sentence and not self.spaced(index):
                rules, before = self.found.rules[tokens[index].run], self.shape(index - 1)
                if tokens[index - 1].kind == NUMBER:
                    attach = rules.on.ordinals and not self.classes(index + 1) & (QUOTE | CLOSES)
                elif tokens[index - 1].kind == WORD:
                    attach = (
                        before == INITIAL
                        or rules.look_up(self.key(index - 1)) & (ABBREVIATION | FINAL_ABBREVIATION)
                        or (before == SMALL_LETTER or rules.on.ordinals) and self.classes(index + 1) & (LOWER | DIGIT)
                        or self.first(index + 1) == c","
                        or before == CAPITALISED and self.length(index - 1) == 2 and self.classes(index + 1) & DIGIT
                    )
                else:
                    attach = tokens[index - 1].kind == DOTTED
                if attach and rules.on.attach_dots and self.length(index - 1) < 30:
                    tokens[index].kind = -1
        for index in range(self.found.count):
            if tokens[index].kind < 0:
                tokens[count - 1].end = tokens[index].end
            else:
                tokens[count] = tokens[index]
                count += 1
        self.found.count = count
        return 0

    cdef Rules commonest(self, int first):
        cdef dict sizes = {}
        cdef Token *token = &self.found.tokens[first]
        if len(self.found.rules) == 1:
            return self.found.rules[0]
        while True:
            rules = self.found.rules[token.run]
            sizes[rules] = sizes.get(rules, 0) + (token.end - token.start if token.kind == WORD else 0)
            if token.ends_sentence:
                return max(sizes, key=sizes.__getitem__)
            token += 1

    cdef bytes write(self, Rules own, int depth):
        """`depth` is 1 for a language on the paragraph, 2 for one on its sentences too, and 3 for all tokens."""
        cdef Token *tokens = self.found.tokens
        cdef Py_ssize_t widest = 0
        if depth:
            widest = max([len((<Rules>each).attribute) for each in [own, *self.found.rules]])
        cdef Py_ssize_t room = 5 * <Py_ssize_t>self.found.size + (self.found.count + 1) * (12 + 2 * widest)
        cdef uint8_t *start = <uint8_t *>malloc(room)
        cdef uint32_t *text = self.found.text
        cdef uint8_t *out = start
        cdef int index, at
        if not start:
            raise MemoryError
        try:
            out = put_tag(out, c"p", own.attribute if depth else None, True)
            for index in range(self.found.count):
                if not self.spaced(index):
                    out = put_tag(out, c"D", None, True)
                if not index or tokens[index - 1].ends_sentence:
                    out = put_tag(out, c"s", self.commonest(index).attribute if depth > 1 else None, True)
                if depth > 2:
                    out = put_tag(out, c"f", (<Rules>self.found.rules[tokens[index].run]).attribute, False)
                else:
                    memcpy(out, b"<f>", 4)
                    out += 3
                for at in range(tokens[index].start, tokens[index].end):
                    out = put_character(out, text[at])
                out[0] = 10
                out += 1
            return PyBytes_FromStringAndSize(<char *>start, out - start)
        finally:
            free(start)


cdef inline uint8_t *put_tag(uint8_t *out, uint8_t name, bytes attribute, bint alone) noexcept:
    out[0], out[1] = c"<", name
    out += 2
    if attribute is not None:
        memcpy(out, <const char *>attribute, len(attribute))
        out += len(attribute)
    out[0], out[1] = c">", 10
    return out + 1 + alone


cdef inline uint8_t *put_character(uint8_t *out, uint32_t code) noexcept nogil:
    cdef int trail, index
    if code < 128:
        if code == c"&":
            memcpy(out, b"&amp;", 5)
            return out + 5
        if code == c"<" or code == c">":
            out[0], out[1], out[2], out[3] = c"&", c"l" if code == c"<" else c"g", c"t", c";"
            return out + 4
        out[0] = code
        return out + 1
    trail = 1 + (code > 0x7FF) + (code > 0xFFFF)
    out[0] = (0xFF80 >> trail) | (code >> (6 * trail))
    for index in range(1, trail + 1):
        out[index] = 0x80 | ((code >> (6 * (trail - index))) & 63)
    return out + trail + 1
