"""Words: one scanner, with switches and word lists for each language."""

cimport cython
from cpython.unicode cimport Py_UNICODE_TOLOWER, PyUnicode_AsUCS4, PyUnicode_FromKindAndData
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from rpavouk.segment._characters cimport (
    CLOSES, DIGIT, LETTER, LOWER, MARK, PICTURE, SPACE, SURE_STOP, UNSPACED, UPPER, WORD_START, class_table, classify
)

cdef enum:
    MAX_TOKEN = 800  # characters: at most 4,000 bytes, also when each is escaped as &amp;
    MARGIN = 8  # spaces on both sides of the text, so that looking a little ahead or behind needs no check
    ALPHANUMERIC = LETTER | DIGIT
    IN_WORD = LETTER | DIGIT | MARK
    LONGEST_NAME = 80  # of a domain, or of an e-mail address's first part

cdef uint64_t PRIME = 0x9E3779B97F4A7C15ULL
LISTS = dict(
    abbreviations=ABBREVIATION, final_abbreviations=FINAL_ABBREVIATION, openers=OPENER, prefixes=PREFIX,
    clitics=CLITIC, whole=WHOLE, suffixes=SUFFIX, endings=ENDING,
)
cdef Switches all_off
NO_SWITCHES = all_off


cdef inline uint64_t add_character(uint64_t key, uint32_t code) noexcept:
    if code < 128:
        code |= 32 * (c"A" <= code <= c"Z")
    else:
        code = c"'" if code == 0x2019 else <uint32_t>Py_UNICODE_TOLOWER(code)
    key = (key ^ code) * PRIME
    return key ^ (key >> 32)


cdef inline bint is_katakana(uint32_t code) noexcept:
    return 0x30A1 <= code <= 0x30FA or code == 0x30FC


cdef uint64_t key_of(str word) noexcept:
    cdef uint64_t key = 1
    cdef Py_UCS4 character
    for character in word:
        key = add_character(key, character)
    return key


@cython.final
cdef class Rules:
    def __init__(self, str language, switches, words, bytes attribute):
        cdef uint64_t key
        cdef Py_ssize_t slots = 1 << (3 * len(words) + 1).bit_length(), slot
        self.on, self.seed, self.attribute = switches, key_of(language), attribute
        self.keys, self.values = memoryview(bytearray(8 * slots)).cast("L"), bytearray(slots)
        for word, lists in words.items():
            key = key_of(word)
            slot = key & (slots - 1)
            while self.keys[slot] and self.keys[slot] != key:
                slot = (slot + 1) & (slots - 1)
            self.keys[slot] = key
            self.values[slot] |= <unsigned char>lists

    cdef int look_up(self, uint64_t key) noexcept:
        cdef Py_ssize_t mask = self.keys.shape[0] - 1, slot = key & mask
        while self.keys[slot] and self.keys[slot] != key:
            slot = (slot + 1) & mask
        return self.values[slot]


@cython.final
cdef class Tokens:
    def __dealloc__(self):
        free(self.tokens)

    cdef int split(self, str source, list starts, list rules, object dictionary) except -1:
        """From `starts[n]` on, `rules[n]` hold."""
        cdef int at = 0, end, cut, run = 0, next_run = starts[1] if len(starts) > 1 else len(source)
        cdef Rules own = rules[0]
        if self.load(source) & UNSPACED:
            self.mark_words(dictionary)
        self.rules, self.count = rules, 0
        while at < self.size:
            if self.classes[at] & SPACE:
                at += 1
                continue
            while at >= next_run and run + 1 < len(rules):
                run += 1
                own, next_run = rules[run], starts[run + 1] if run + 1 < len(starts) else self.size
            end = self.word_end(at, own) if self.classes[at] & ALPHANUMERIC else self.symbol_end(at, own)
            end = min(self.skip(end, MARK), self.size)
            while at < end:
                cut = end
                if end - at > MAX_TOKEN:  # a number may hold spaces, but no token may start or end with one
                    cut = at + MAX_TOKEN - (self.text[at + MAX_TOKEN - 1] == 32)
                self.tokens[self.count] = Token(at, cut, self.kind, run, False)
                at = cut + (cut < end and self.text[cut] == 32)
                self.count += 1
        return 0

    cdef int load(self, str source) except -1:
        """Return the union of the characters' classes."""
        cdef uint32_t *table = class_table()
        cdef uint32_t code, seen = 0
        cdef int at, padded
        if len(source) > 2**28:
            raise ValueError("a paragraph of more than 268 million characters")
        self.size = len(source)
        padded = self.size + 2 * MARGIN
        if padded > self.room or self.room > 2**20:
            free(self.tokens)
            self.room = max(padded, 4096)
            self.tokens = <Token *>malloc(self.room * (sizeof(Token) + 8))
            if not self.tokens:
                self.room = 0
                raise MemoryError
            self.text = <uint32_t *>(self.tokens + self.room) + MARGIN
            self.classes = self.text + self.room
        PyUnicode_AsUCS4(source, <Py_UCS4 *>self.text, self.size, False)
        for at in range(MARGIN):
            self.text[-1 - at] = self.text[self.size + at] = 32
            self.classes[-1 - at] = self.classes[self.size + at] = SPACE
        for at in range(self.size):
            code = self.text[at]
            self.classes[at] = table[code] if table[code] else classify(code)
            seen |= self.classes[at]
        self.has_at = "@" in source
        return seen

    cdef int mark_words(self, object dictionary) except -1:
        """The dictionary gets only the unspaced runs, and all of a paragraph's at once."""
        cdef int at = 0, end, before = 0
        cdef list runs = [], starts = []
        cdef str word
        while at < self.size:
            end = at
            while self.classes[end] & UNSPACED or (end > at and self.classes[end] & MARK):
                end += 1
            if end > at:
                runs.append(PyUnicode_FromKindAndData(4, self.text + at, end - at))
                starts.append(at)
            at = max(end, at + 1)
        starts.reverse()
        at = starts.pop()
        for word in dictionary(runs):
            if word == "\n":
                at = starts.pop()
            elif at < self.size:
                # The dictionary shreds a loan word that it lacks, so scraps of katakana stay with their neighbours.
                if min(before, len(word)) > 2 or not (is_katakana(self.text[at - 1]) and is_katakana(self.text[at])):
                    self.classes[at] |= WORD_START
                before = len(word)
                at += before
        return 0

    cdef uint64_t key(self, int start, int end) noexcept:
        cdef uint64_t key = 1
        cdef int at
        for at in range(start, min(end, start + 40)):
            key = add_character(key, self.text[at])
        return key

    cdef inline int skip(self, int at, uint32_t wanted) noexcept:
        while self.classes[at] & wanted and not self.classes[at] & UNSPACED:
            at += 1
        return at

    cdef int word_end(self, int start, Rules rules) noexcept:
        cdef uint32_t *text = self.text
        cdef uint32_t *classes = self.classes
        cdef uint32_t joint
        cdef int at = start + 1, end, part = start
        self.kind = WORD
        if classes[start] & UNSPACED:
            while classes[at] & MARK or classes[at] & (UNSPACED | WORD_START) == UNSPACED:
                at += 1
            return at
        at = self.skip(at, IN_WORD)
        if text[at] == 32 and not classes[start] & DIGIT:
            return at
        if text[start] < 128 and (text[at] in (c".", c":", c"-") or self.has_at):
            end = self.address_end(start, at, rules)
            if end:
                self.kind = ADDRESS
                return end
        if classes[start] & DIGIT:
            at = self.number_end(start, self.skip(start, DIGIT), rules)
            end = self.skip(at, IN_WORD)
            if end == at or (
                rules.on.split_units and end == self.skip(at, LETTER) and not rules.look_up(self.key(at, end)) & SUFFIX
            ):
                self.kind = NUMBER
                if end > at:
                    return at
            at = end
        elif text[at] == c"." and rules.on.dotted_words and at - start <= 2:
            end = self.dotted_end(start)
            if end:
                self.kind = DOTTED
                return end
        while classes[at + 1] & ALPHANUMERIC and not classes[at + 1] & UNSPACED:
            joint, end = text[at], self.skip(at + 1, IN_WORD)
            if joint in (c"'", 0x2019, 0xB4, c"`"):
                if rules.on.split_apostrophes or not classes[at + 1] & LETTER:
                    break
                if rules.on.elision and not rules.look_up(self.key(part, end)) & WHOLE:
                    if part == start and (at - start <= 2 or rules.look_up(self.key(start, at + 1)) & PREFIX):
                        return at + 1
            elif joint in (c"-", 0x2010, 0x2011):
                if rules.look_up(self.key(start, end)) & WHOLE:
                    pass
                elif rules.look_up(self.key(at, end)) & CLITIC and (
                    text[end] != c"-" or rules.look_up(self.key(end, self.skip(end + 1, IN_WORD))) & CLITIC
                ):
                    break
                elif classes[at - 1] & DIGIT and classes[at + 1] & DIGIT and self.kind == NUMBER:
                    break
                elif rules.on.split_hyphens and not rules.look_up(self.key(part, at + 1)) & PREFIX:
                    break
            elif joint == c":":
                if not (rules.on.colon_suffixes and classes[at + 1] & LOWER and end - at <= 5):
                    break
            elif joint == c"&":
                if not (classes[at - 1] & classes[at + 1] & UPPER and end - start <= 5):
                    break
            elif joint == c'"':
                if not (0x5D0 <= text[at - 1] <= 0x5EA and end == at + 2):  # a Hebrew acronym
                    break
            elif joint == 0xB7:
                if text[at + 1] | 32 != c"l":  # Catalan's l·l
                    break
            elif joint not in (c"_", 0x5F3, 0x5F4, 0x55E, 0x55B, 0x55C):
                break
            part, at, self.kind = at + 1, end, WORD
        if rules.on.elision and text[at] in (c"'", 0x2019) and at - start <= 2 and text[start - 1] != text[at]:
            return at + 1
        return at

    cdef int number_end(self, int start, int at, Rules rules) noexcept:
        cdef uint32_t *text = self.text
        cdef int end, last = at - start, first = at
        cdef bint plain = True
        while self.classes[at + 1] & DIGIT:
            end = self.skip(at + 1, DIGIT)
            if text[at] == 32:
                if self.classes[end] & LETTER or not (rules.on.spaced_numbers and plain and last <= 3 == end - at - 1):
                    break
            elif text[at] == c"/":
                if not (rules.on.dates and (
                    text[end] == c"/" or text[first] == c"/" and at > first or end - at <= 3 and last <= 2
                )):
                    break
            elif text[at] == c"-":
                # Telephone numbers and dates have three parts, or a last one longer than the first.
                if not (rules.on.number_ranges or rules.on.dates and (
                    text[end] == c"-" or (at > first and text[first] == c"-") or (end - at > 4 and last < 4)
                )):
                    break
            elif text[at] not in (c".", c",", c":", 0x66B, 0x66C):
                break
            plain, last, at = plain and text[at] == 32, end - at - 1, end
        return at

    cdef int dotted_end(self, int start) noexcept:
        cdef int at = start, end, parts = 0, last = 0
        while parts < 8:
            end = self.skip(at, LETTER | MARK)
            if not 0 < end - at <= 2 or self.classes[end] & DIGIT:
                break
            if self.text[end] != c"." and (end - at > 1 or self.text[end] in (c"'", 0x2019)):
                break
            parts, last, at = parts + 1, end, end + 1
            if self.text[end] != c".":
                break
        return last if parts > 1 and last - start < 3 * parts - 1 + (parts > 2) else 0

    cdef int address_end(self, int start, int at, Rules rules) noexcept:
        """The end of a URL, e-mail address, domain or file name, or 0."""
        cdef uint32_t *text = self.text
        cdef int end = 0, part, at_sign = 0, limit = start + LONGEST_NAME
        cdef bint is_web = at - start == 3 and text[start] | 32 == text[start + 1] | 32 == text[start + 2] | 32 == c"w"
        if text[at] == c":":
            return self.path_end(at + 3) if text[at + 1] == text[at + 2] == c"/" and text[at + 3] != 32 else 0
        while at < limit and self.classes[at + 1] & ALPHANUMERIC and not self.classes[at + 1] & UNSPACED:
            if text[at] == c"@" and not at_sign:
                at_sign, limit = at, at + LONGEST_NAME
            elif text[at] not in (c".", c"-", c"_", c"+"):
                break
            part = at + 1
            at = part
            while at < limit and self.classes[at] & IN_WORD and not self.classes[at] & UNSPACED:
                at += 1
            if text[part - 1] == c"@" and text[at] != c"." and self.classes[part] & LETTER:
                end = at
            elif text[part - 1] == c"." and (at_sign or is_web or (
                (self.classes[part] & LOWER or self.classes[part - 2] & UPPER) and part - start > 2
                and rules.look_up(self.key(part - 1, at)) & ENDING
            )):
                end = at
        if end and not at_sign and (text[end] == c"/" or text[end] == c":" and self.classes[end + 1] & DIGIT):
            return self.path_end(end)
        return end

    cdef int path_end(self, int start) noexcept:
        cdef int at = start, end = start, depth = 0
        cdef uint32_t code
        while not self.classes[at] & (SPACE | SURE_STOP | PICTURE):
            code = self.text[at]
            depth += (code in (c"(", c"[")) - (code in (c")", c"]"))
            if depth < 0 or code in (c"<", c">", c'"') or (code > 127 and not self.classes[at] & IN_WORD):
                break
            if self.classes[at] & ~self.classes[at - 1] & UNSPACED and self.text[at - 1] not in (c"/", c"="):
                break
            at += 1
            if code not in (c".", c",", c";", c":", c"!", c"?", c"'", c"(", c"[", c"*"):
                end = at
        return end

    cdef int symbol_end(self, int start, Rules rules) noexcept:
        cdef uint32_t *text = self.text
        cdef uint32_t *classes = self.classes
        cdef uint32_t code = text[start]
        cdef int at = start + 1
        self.kind = PUNCTUATION
        if classes[start] & PICTURE:
            self.kind = FACE
            if 0x1F1E6 <= code <= 0x1F1FF:  # two regional indicators make a flag
                return at + (0x1F1E6 <= text[at] <= 0x1F1FF)
            at = self.skip(at, MARK)
            while text[at - 1] == 0x200D and not classes[at] & (SPACE | ALPHANUMERIC):
                at = self.skip(at + 1, MARK)
            return at
        if code in (c"#", c"@") and not classes[start - 1] & IN_WORD and (classes[at] & LETTER or text[at] == c"_"):
            self.kind = ADDRESS
            while classes[at] & IN_WORD and (classes[at] ^ classes[start + 1]) & UNSPACED == 0 or text[at] == c"_":
                at += 1
            return at
        if code == c"/" and text[start - 1] in (32, c"(") and c"a" <= text[at] <= c"z":
            if text[self.skip(at, IN_WORD)] == c"/" and classes[self.skip(at, IN_WORD) + 1] & LETTER:  # /etc/hosts
                self.kind = ADDRESS
                return self.path_end(at)
        if code == text[at] == c"_":
            at = self.skip(at + 1, IN_WORD)
            if at > start + 2 and text[at] == text[at + 1] == code:  # __init__, and the placeholders for personal data
                self.kind = WORD
                return at + 2
            at = start + 1
        if code in (c":", c";", c"=", c"<", c"^") and self.emoticon_end(start):
            self.kind = FACE
            return self.emoticon_end(start)
        if code == c"-" and classes[start - 1] & LETTER and classes[at] & LETTER:
            at = self.skip(at, IN_WORD)
            if rules.look_up(self.key(start, at)) & CLITIC:
                self.kind = WORD
                if at == start + 2 and text[start + 1] == c"t" and text[at] == c"-":  # a-t-il
                    return self.skip(at + 1, IN_WORD)
                return at
            return start + 1
        if code in (c"-", c"+", 0x2212) and rules.on.signs and classes[at] & DIGIT and text[start - 1] in (32, c"("):
            self.kind = NUMBER
            return self.number_end(at, self.skip(at, DIGIT), rules)
        if code in (c".", c"!", c"?") and rules.on.group_stops:
            while text[at] in (c".", c"!", c"?"):
                at += 1
        elif code == c"." and rules.on.group_dots or <Py_UCS4>code in "-*=_~+#<>$`'’—…":
            while text[at] == code:
                at += 1
        elif code == c")" == text[at] == text[at + 1] and rules.on.group_stops and not classes[start - 1] & CLOSES:
            self.kind = FACE
            while text[at] == code:
                at += 1
        return at

    cdef int emoticon_end(self, int start) noexcept:
        cdef uint32_t *text = self.text
        cdef int at = start + 1
        cdef uint32_t mouth
        if text[start] == c"<":
            at = at + 1 if text[at] == c"3" and text[at + 1] == 32 and text[start - 1] == 32 else 0
        elif text[start] == c"^":
            at += text[at] == c"_"
            at = at + 1 if text[at] == c"^" else 0
        else:
            at += text[at] in (c"-", c"'")
            mouth = text[at]
            if not (mouth in (c")", c"(") or mouth in (c"D", c"P", c"p", c"/", c"O") and text[start - 1] == 32):
                return 0
            while text[at] == mouth:
                at += 1
        return 0 if self.classes[at] & ALPHANUMERIC else at
