"""The lines around an article that may give its date and its author."""

cimport cython

from rpavouk.readers.html.metadata._letters cimport has_numbers, has_word
from rpavouk.readers.html.metadata._lines cimport Date, Line, read_line
from rpavouk.readers.html.metadata._pieces cimport pieces_of
from rpavouk.readers.html.metadata._survey cimport Extent, Survey
from rpavouk.readers.html.metadata._tokens cimport AUTHOR, BY, NO_LABEL, PUBLISHED, READING, UPDATED, WORK

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata.dates import find_dates
from rpavouk.readers.html.metadata.words import LABELS, WORDS

cdef enum:
    MIN_TITLE_WORDS = 2

cdef enum:  # in characters
    MAX_LINE = 250
    MAX_NAME = 50
    MAX_DATE_PART = 10  # a day, a month or a year that has a box of its own

cdef enum:  # in paragraphs
    BEFORE = 5  # the headline
    AFTER = 25
    UNDER = 3  # so near under the headline, a date is nothing else's
    BESIDE = 6  # so near under it, a date needs no label
    MAX_OPENING = 10  # before the headline, in an element that holds only the article
    MAX_LEAD = 2  # of running text, before a byline
    BEFORE_END = 2  # the last one of running text
    AFTER_END = 12
    AFTER_ARTICLE = 4  # the element that holds its headline and its text
    MAX_MARKED = 8  # an article with more that are marked as dates or authors lists other things

cdef int OTHERS = marks.MENU | marks.COMMENT | marks.CAPTION, ELSEWHERE = marks.ELSEWHERE, ASIDE = marks.ASIDE
cdef int HEADER = marks.HEADER, FOOTER = marks.FOOTER, CAPTION = marks.CAPTION
cdef int DATED = marks.DATED, IN_PUBLISHED = marks.PUBLISHED, FIELDS = DATED | marks.AUTHOR
cdef int SURE_FIELDS = marks.PUBLISHED | marks.AUTHOR
cdef int NO_TITLE = FIELDS | marks.TOPIC, OUTSIDE = ELSEWHERE | CAPTION | marks.SITE
cdef tuple LATER_SECTIONS = tuple(WORDS["sections"]["after"].split())
cdef frozenset OPENERS = frozenset([word for word, label in LABELS.items() if label == BY])
cdef frozenset CLUES = frozenset(
    [word for word, label in LABELS.items() if label in (PUBLISHED, UPDATED, AUTHOR, WORK, READING)]
)


@cython.final
cdef class Surroundings:
    cdef readonly int headline, beside
    cdef readonly list opening, closing
    cdef Survey survey
    cdef int last  # the last paragraph of running text
    cdef int article  # the element that holds the headline and the text
    cdef bint is_listing  # a teaser comes before the text, so the lines farther down are those of others
    cdef dict lines  # those that have been read
    cdef list marked_lines

    def __cinit__(self, Survey survey not None, int headline):
        cdef Line line
        self.survey, self.headline, self.beside, self.lines = survey, headline, headline + BESIDE, {}
        self.last = survey.last_text(headline)
        self.article = survey.common_element(headline, self.last)
        # What stands above a headline is less often the article's, so it counts as farther.
        ranked = [(2.5 * (headline - line.stop + 1), line.start, line) for line in self.before()]
        ranked += [(line.start - headline, line.start, line) for line in self.after()]
        self.opening = self.in_headline() + [each[2] for each in sorted(ranked)]
        self.closing, self.marked_lines = ([], []) if self.is_listing else (self.at_end(), None)

    def marked(self):
        cdef const Extent *extent = &self.survey.extents[self.article]
        if self.marked_lines is None:
            places = self.survey.having(SURE_FIELDS, extent.first, extent.first + extent.count)
            places = [at for at in places if at != self.headline and not self.setting(at) & OTHERS]
            self.marked_lines = self.read(places) if len(places) <= MAX_MARKED else []
        return self.marked_lines

    def leads(self):
        texts = [at for at in range(self.headline + 1, min(self.last, self.beside) + 1) if self.survey.is_text(at)]
        dated = [at for at in texts[:MAX_LEAD] if has_numbers(self.survey.paragraphs[at][:MAX_NAME])]
        return ["|".join([piece[0] for piece in pieces_of(self.survey, at, self.headline)[:3]]) for at in dated]

    cdef inline int setting(self, int at) except -1:
        return self.survey.setting(at, self.headline)

    # Where to look

    cdef list before(self):
        cdef int at, first, setting, headline = self.headline
        cdef bint is_field
        cdef list places = []
        for at in range(headline - 1, max(headline - BEFORE, 0) - 1, -1):
            if self.survey.is_text(at) or self.is_teaser(at):
                break
            first, setting = self.survey.common_start(at, headline), self.setting(at)
            is_field = (setting & FIELDS or headline == 1) and headline - at < UNDER and not setting & HEADER
            if is_field or setting & IN_PUBLISHED or (first > 0 and headline - first <= MAX_OPENING):
                places.insert(0, at)
        return self.read(places)

    cdef list in_headline(self):
        """A date that has an element of its own at one end of the heading."""
        cdef int at = self.headline
        cdef list pieces = pieces_of(self.survey, at, at) if has_numbers(self.survey.paragraphs[at]) else []
        if len(pieces) < 2:
            return []
        lines = [read_line(at, at + 1, [piece], NO_LABEL) for piece in (pieces[0], pieces[len(pieces) - 1])]
        return [line for line in lines if line.dates and not line.others and not line.name]

    cdef list after(self):
        cdef int limit = min(self.headline + AFTER, self.last + AFTER_END) + 1, stop = self.headline + 1, texts = 0
        while texts <= MAX_LEAD and stop < limit:
            stop = self.survey.next_text(stop) + 1
            texts += stop <= self.last + 1 and not self.setting(stop - 1) & (OTHERS | ASIDE)
        return self.read_own(self.headline + 1, min(stop, limit), self.headline)

    cdef list at_end(self):
        cdef const Extent *extent = &self.survey.extents[self.article]
        cdef int stop = min(extent.first + extent.count + AFTER_ARTICLE, self.last + AFTER_END + 1)
        return self.read_own(max(self.last - BEFORE_END, self.headline + 1), stop, self.last)

    cdef list read_own(self, int start, int stop, int known):
        """Up to where something else begins. The paragraph `known` is surely the article's."""
        cdef int at, box
        stop = min(stop, self.survey.size)
        for at in range(max(start, known + 1), stop):
            if self.is_teaser(at):
                self.is_listing |= at <= self.survey.next_text(self.headline + 1) and at <= self.last
                box = self.survey.common_start(at - 1, at)
                return self.read(list(range(start, box if box > max(known, at - BEFORE) else at)))
            if at > self.last and self.ends_article(at):
                return self.read(list(range(start, at)))
        return self.read(list(range(start, stop)))

    cdef bint is_teaser(self, int at) except -1:
        """Whether it is the heading of another page, whose date and author stand beside it."""
        cdef str link = self.survey.link(at), text = self.survey.paragraphs[at]
        if link is None or self.setting(at) & OUTSIDE or self.survey.marks(at) & NO_TITLE:
            return False
        if not self.survey.level(at) and (at + 1 == self.survey.size or self.survey.link(at + 1) != link):
            return False
        dates = find_dates(text) if len(text) <= MAX_NAME and has_numbers(text) else []
        return not dates or dates[0].end - dates[0].start <= len(text) // 2

    cdef bint ends_article(self, int at) except -1:
        cdef int setting = self.setting(at)
        if self.survey.level(at) and not setting & ELSEWHERE:
            for word in self.survey.paragraphs[at][:MAX_NAME].lower().split():
                if word.startswith(LATER_SECTIONS):
                    return True
        return setting & FOOTER and self.survey.common_start(at, self.headline) == 0

    # Reading

    cdef list read(self, list places):
        cdef list lines = [], fields = self.survey.having(FIELDS, places[0], max(places) + 1) if places else []
        cdef Line line, before = None
        cdef int at, label
        cdef str text
        for at in places:
            text = self.survey.paragraphs[at]
            if (before is not None and at < before.stop) or len(text) > MAX_LINE:
                continue
            label = before.open_label if before is not None and at == before.stop else NO_LABEL
            if label or at in fields or has_numbers(text) or has_word(text, CLUES, OPENERS) or self.may_be_name(at):
                line = self.lines[at] if at in self.lines else self.lines.setdefault(at, self.line(at, label))
                if line is not None:
                    lines.append(line)
                    before = line
        return [line for line in without_lists(lines) if not self.is_title(line)]

    cdef bint is_title(self, Line line) except -1:
        """Of a section or of another page, whose date it then gives."""
        if line.author or line.strays < MIN_TITLE_WORDS:
            return False
        cdef bint is_link = self.survey.link(line.start) is not None and self.survey.block(line.start).links == 1
        return is_link or self.survey.level(line.start) > 0

    cdef inline bint may_be_name(self, int at) except -1:
        return 0 < at - self.headline < UNDER and len(self.survey.paragraphs[at]) <= MAX_NAME

    cdef Line line(self, int at, int label):
        """None if it is a comment's, a picture's or a sidebar's."""
        cdef int setting = self.setting(at), stop = at + 1
        cdef bint is_own = not setting & OTHERS and (
            not setting & ASIDE or (setting & SURE_FIELDS and self.survey.holds(self.article, at))
        )
        if not is_own and not self.is_under_headline(at):
            return None
        cdef list pieces = pieces_of(self.survey, at, self.headline)
        while stop < at + 3 and self.is_date_part(at) and self.is_date_part(stop):
            pieces += pieces_of(self.survey, stop, self.headline)
            stop += 1
        cdef Line line = read_line(at, stop, pieces, label)
        cdef bint is_credit = setting & CAPTION and (line.author or line.name)
        return line if is_own or (line.dates and not line.strays and not is_credit) else None

    cdef bint is_under_headline(self, int at) except -1:
        cdef int between
        if not self.headline < at <= min(self.headline + UNDER, self.last):
            return False
        for between in range(self.headline + 1, at):
            if self.survey.link(between) or self.survey.is_text(between):
                return False
        return True

    cdef bint is_date_part(self, int at) except -1:
        if at == self.survey.size or at == self.headline or len(self.survey.paragraphs[at]) > MAX_DATE_PART:
            return False
        return self.setting(at) & DATED != 0


cdef list without_lists(list lines):
    """Like lines in a row, each with words beside another date, are an archive or a timetable."""
    cdef Line line, before = None
    cdef Date one, other
    cdef list listed = []
    for line in lines:
        if not line.dates or not (line.others or line.name):
            continue
        if before is not None and before.stop == line.start:
            one, other = before.dates[0], line.dates[0]
            if one.marks == other.marks and not one.label and not other.label and one.days != other.days:
                listed += [before, line]
        before = line
    return [line for line in lines if line not in listed] if listed else lines
