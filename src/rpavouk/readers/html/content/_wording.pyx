"""What a paragraph's words say of it: the cues of data/cues.toml, and the stems that it shares with others."""

cimport cython
from cpython.unicode cimport Py_UNICODE_ISALPHA, Py_UNICODE_TOLOWER
from libc.stdint cimport uint32_t

from rpavouk.readers.html.content._features cimport CUE_KINDS, Wording

from rpavouk.readers.html import definitions

cdef enum:
    MAX_REACH = 1024
    EDGE_BITS = 15  # the cues' trie has room for half as many edges as these bits can number
    MAX_STEM_SLOTS = 1 << 20
    TABLED = 0x530  # code points: the Latin, Greek and Cyrillic scripts
    TITLE = -1  # in place of a paragraph's number
    DESCRIPTION = -2
    FIRST_NUMBER = 3  # added to a number, so that 0 in `last_paragraph` means none

cdef int REACH = min(definitions.FEATURES["words"]["reach"], MAX_REACH)
cdef int MIN_STEM = definitions.FEATURES["words"]["min_stem"], MAX_STEM = definitions.FEATURES["words"]["max_stem"]
cdef Py_UCS4 FIRST_WIDE = definitions.FEATURES["length"]["first_wide"]

# The trie is a hash table of edges. A node is the slot of the edge that leads to it, and slot 0 is the root.
cdef struct Edge:
    Py_UCS4 letter
    unsigned short source
    unsigned char kind  # counted from 1, if a cue ends here
    unsigned char ends_word

cdef Edge edges[1 << EDGE_BITS]

cdef Py_UCS4 small_letters[TABLED]
cdef bint are_letters[TABLED]
cdef int point
for point in range(TABLED):
    small_letters[point], are_letters[point] = Py_UNICODE_TOLOWER(point), Py_UNICODE_ISALPHA(point)


@cython.final
cdef class Vocabulary:
    def __cinit__(self, list texts, str title, str description):
        cdef Py_ssize_t letters = 2 * REACH, slots = 1024
        cdef str text
        for text in texts:
            letters += min(len(text), REACH)
        while slots < min(letters // 2, MAX_STEM_SLOTS):
            slots *= 2
        self.memory, self.mask, self.count = bytearray(slots * sizeof(Stem)), slots - 1, len(texts)
        self.stems = <Stem *><char *>self.memory
        self.slots = memoryview(bytearray(letters * sizeof(int))).cast("i")
        self.starts = memoryview(bytearray((self.count + 1) * sizeof(int))).cast("i")
        self.title_stems = self.read_summary(title, TITLE)
        self.description_stems = self.read_summary(description, DESCRIPTION)

    cdef int read_summary(self, str text, int index) except -1:
        cdef Py_UCS4 letters[MAX_REACH + 1]
        cdef int size = self.read_stems(letters, fold(text, letters), index, 0), at
        for at in range(size):
            self.stems[self.slots[at]].in_title |= index == TITLE
            self.stems[self.slots[at]].in_description |= index == DESCRIPTION
            self.stems[self.slots[at]].last_paragraph = 0
        return size

    cdef int read(self, str text, int index, Wording *wording) except -1:
        """Paragraphs must come in their order."""
        cdef Py_UCS4 letters[MAX_REACH + 1]
        cdef int length = fold(text, letters), start = self.starts[index], at, run = 0, longest = 0, last = 0
        cdef float in_title = 0, in_description = 0
        cdef Stem *stem
        count_cues(letters, length, wording)
        cdef int end = self.read_stems(letters, length, index, start)
        self.starts[index + 1] = end
        for at in range(start, end):
            stem = &self.stems[self.slots[at]]
            in_title += stem.in_title
            in_description += stem.in_description
            run = (run + 1 if stem.paragraph_before == last else 1) if stem.paragraph_before else 0
            last, longest = stem.paragraph_before, max(longest, run)
        wording.in_title, wording.of_title = in_title / (end - start + 1), in_title / (self.title_stems + 1)
        wording.in_description = in_description / (end - start + 1)
        wording.of_description = in_description / (self.description_stems + 1)
        wording.seen_before = <float>longest / (end - start + 1)
        return 0

    cdef int read_stems(self, const Py_UCS4 *letters, int length, int index, int size) noexcept:
        """Put a text's distinct stems into `slots` from `size` on, and return where they end.

        Two wide characters are a stem, as their scripts have no spaces.
        """
        cdef int at, run = 0, slot
        cdef uint32_t value = 0
        cdef Py_UCS4 letter
        for at in range(length + 1):
            letter = letters[at]
            if letter >= FIRST_WIDE and is_letter(letter) and is_letter(letters[at + 1]):
                value, run = mixed(mixed(0, letter), letters[at + 1]), MIN_STEM
            elif is_letter(letter):
                value = mixed(value, letter) if run < MAX_STEM else value
                run += 1
                continue
            slot = (value >> 8) & self.mask
            if run >= MIN_STEM and self.stems[slot].last_paragraph != index + FIRST_NUMBER:
                self.stems[slot].paragraph_before = self.stems[slot].last_paragraph
                self.stems[slot].last_paragraph, self.slots[size] = index + FIRST_NUMBER, slot
                size += 1
            value = run = 0
        return size

    cdef void count_in_body(self, int index) noexcept:
        cdef int at
        for at in range(self.starts[index], self.starts[index + 1]):
            self.stems[self.slots[at]].paragraphs_of_body += 1

    cdef float share_in_body(self, int index, bint is_in_body) noexcept:
        cdef int at
        cdef float shared = 0
        for at in range(self.starts[index], self.starts[index + 1]):
            shared += self.stems[self.slots[at]].paragraphs_of_body > is_in_body
        return shared / (self.starts[index + 1] - self.starts[index] + 1)

    cdef void clear_ratings(self) noexcept:
        cdef int at
        for at in range(self.starts[self.count]):
            self.stems[self.slots[at]].ratings = self.stems[self.slots[at]].paragraphs = 0

    cdef void add_rating(self, int index, float rating) noexcept:
        cdef int at
        for at in range(self.starts[index], self.starts[index + 1]):
            self.stems[self.slots[at]].ratings += rating
            self.stems[self.slots[at]].paragraphs += 1

    cdef float rating_by_others(self, int index, float rating) noexcept:
        cdef int at
        cdef float total = 0
        cdef const Stem *stem
        for at in range(self.starts[index], self.starts[index + 1]):
            stem = &self.stems[self.slots[at]]
            total += (stem.ratings - rating) / max(stem.paragraphs - 1, 1)
        return total / (self.starts[index + 1] - self.starts[index] + 1)


cdef int fold(str text, Py_UCS4 *letters) except -1:
    """Copy the start of a text in small letters, put a 0 after it, and return its length."""
    cdef int length = min(len(text), REACH), at
    cdef Py_UCS4 letter
    for at in range(length):
        letter = text[at]
        letters[at] = small_letters[<int>letter] if letter < TABLED else Py_UNICODE_TOLOWER(letter)
    letters[length] = 0
    return length


cdef inline bint is_letter(Py_UCS4 folded) noexcept:
    return are_letters[<int>folded] if folded < TABLED else Py_UNICODE_ISALPHA(folded)


cdef inline uint32_t mixed(uint32_t value, Py_UCS4 letter) noexcept nogil:
    return (value ^ <uint32_t>letter) * 0x9E3779B1U


cdef void count_cues(const Py_UCS4 *letters, int length, Wording *wording) noexcept:
    cdef int at, kind, words = 0, cues = 0
    cdef bint in_word = False, was_in_word
    wording.first_cue_at = -1
    for at in range(length):
        was_in_word, in_word = in_word, is_letter(letters[at])
        if in_word and (not was_in_word or letters[at] >= FIRST_WIDE):
            kind = cue_at(letters + at)
            if kind:
                wording.cues[kind - 1] += 1
                wording.first_cue_at = wording.first_cue_at if cues else words
                cues += 1
            words += 1
    wording.cue_density = <float>cues / (words + 1)


cdef inline int cue_at(const Py_UCS4 *letters) noexcept:
    cdef int node = 0
    while letters[0]:
        node = slot_of_edge(node, letters[0])
        letters += 1
        if not edges[node].letter:
            break
        if edges[node].kind and not (edges[node].ends_word and is_letter(letters[0])):
            return edges[node].kind
    return 0


cdef inline int slot_of_edge(int source, Py_UCS4 letter) noexcept nogil:
    cdef int slot = mixed(mixed(0, source), letter) >> (32 - EDGE_BITS)
    while not slot or (edges[slot].letter and (edges[slot].letter != letter or edges[slot].source != source)):
        slot = (slot + 1) % (1 << EDGE_BITS)
    return slot


cdef int register_cues() except -1:
    cdef int node, source
    cdef Py_UCS4 letter
    if len(definitions.CUES) != CUE_KINDS:
        raise ValueError(f"data/cues.toml must have {CUE_KINDS} kinds, as CUE_KINDS in _features.pxd says.")
    if sum([len(cue) for cues in definitions.CUES.values() for cue in cues]) > 1 << (EDGE_BITS - 1):
        raise ValueError("data/cues.toml has too many letters. Raise EDGE_BITS in _wording.pyx.")
    for kind, cues in enumerate(definitions.CUES.values(), 1):
        for cue in cues:
            node = 0
            for letter in <str>cue.removesuffix("$").replace("_", " "):
                source, node = node, slot_of_edge(node, letter)
                edges[node].source, edges[node].letter = source, letter
            edges[node].kind, edges[node].ends_word = kind, cue.endswith("$")
    return 0


register_cues()
