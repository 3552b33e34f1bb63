"""The lines around an article that may give its date and its author."""

from collections.abc import Sequence
from functools import cached_property

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata._survey import Survey
from rpavouk.readers.html.metadata.dates import find_dates
from rpavouk.readers.html.metadata.lines import Line, read_line
from rpavouk.readers.html.metadata.words import LABELS, WORDS, Label

# In characters
MAX_LINE = 250
MAX_NAME = 50
MAX_DATE_PART = 10  # a day, a month or a year that has a box of its own
# In paragraphs
BEFORE, AFTER = 5, 25  # around the headline
UNDER = 3  # so near under the headline, a date is nothing else's
BESIDE = 6  # so near under it, a date needs no label
MAX_OPENING = 10  # before the headline, in an element that holds only the article
MAX_LEAD = 2  # of running text, before a byline
BEFORE_END, AFTER_END = 2, 12  # around the last one of running text
MAX_MARKED = 8  # an article with more that are marked as dates or authors lists other things

_OTHERS = marks.MENU | marks.COMMENT | marks.CAPTION
_FIELDS = marks.DATED | marks.AUTHOR
_AFTER_ARTICLE = tuple(WORDS["sections"]["after"].split())
_OPENERS = frozenset(word for word, label in LABELS.items() if label is Label.BY)
_CLUES = frozenset(
    word
    for word, label in LABELS.items()
    if label in (Label.PUBLISHED, Label.UPDATED, Label.AUTHOR, Label.WORK, Label.READING)
)


class Surroundings:
    """The lines of each list come in the order in which they are to be believed."""

    def __init__(self, survey: Survey, headline: int) -> None:
        self._survey, self.headline = survey, headline
        self._last = last = survey.last_text(headline)
        self._article = range(*survey.shared(headline, last))
        self._lines: dict[int, Line] = {}
        self.opening = sorted(self._before() + self._in_headline() + self._after(), key=self._distance)
        self.closing = self._read(self._own_part(max(last - BEFORE_END, headline + 1), last + AFTER_END + 1, last))

    @cached_property
    def marked(self) -> list[Line]:
        """Those anywhere in the article that its markup calls a date or an author."""
        places = self._survey.having(marks.PUBLISHED | marks.AUTHOR, self._article.start, self._article.stop)
        places = [at for at in places if at != self.headline and not self._setting(at) & _OTHERS]
        return self._read(places) if len(places) <= MAX_MARKED else []

    def leads(self) -> list[str]:
        """How the first paragraphs of running text begin, with | for their tags, if they may hold a date."""
        survey, places = self._survey, range(self.headline + 1, min(self._last, self.headline + BESIDE) + 1)
        dated = filter(survey.has_numbers, list(filter(survey.is_text, places))[:MAX_LEAD])
        return ["|".join([piece[0] for piece in survey.pieces(at, self.headline)[:3]]) for at in dated]

    def is_beside(self, line: Line) -> bool:
        return line.places[0] - self.headline <= BESIDE

    def _setting(self, at: int) -> int:
        return self._survey.setting(at, self.headline)

    def _distance(self, line: Line) -> float:
        """What stands above a headline is less often the article's."""
        at = line.places[0]
        return at - self.headline if at > self.headline else 2.5 * (self.headline - line.places[-1])

    # Where to look

    def _before(self) -> list[Line]:
        survey, headline, places = self._survey, self.headline, []
        for at in reversed(range(max(headline - BEFORE, 0), headline)):
            if survey.is_text(at) or (survey.link(at) and self._is_teaser(at)):
                break
            first, setting = survey.shared(at, headline)[0], self._setting(at)
            is_inside = first > 0 and headline - first <= MAX_OPENING
            is_field = (setting & _FIELDS or headline == 1) and headline - at < UNDER and not setting & marks.HEADER
            if is_inside or is_field or setting & marks.PUBLISHED:
                places.append(at)
        return self._read(places[::-1])

    def _in_headline(self) -> list[Line]:
        """A date that has an element of its own at one end of the heading."""
        at = self.headline
        pieces = self._survey.pieces(at, at) if self._survey.has_numbers(at) else []
        lines = [read_line(range(at, at + 1), [end], None) for end in (pieces[:1] + pieces[-1:] if pieces[1:] else [])]
        return [line for line in lines if line.dates and not line.others and not line.name]

    def _after(self) -> list[Line]:
        limit, stop, texts = min(self.headline + AFTER, self._last + AFTER_END) + 1, self.headline + 1, 0
        while texts <= MAX_LEAD and stop < limit:
            stop = self._survey.next_text(stop) + 1
            texts += stop <= self._last + 1 and not self._setting(stop - 1) & (_OTHERS | marks.ASIDE)
        return self._read(self._own_part(self.headline + 1, min(stop, limit), self.headline))

    def _own_part(self, start: int, stop: int, known: int) -> range:
        """Up to where something else begins. The paragraph `known` is surely the article's."""
        survey, stop = self._survey, min(stop, len(self._survey.paragraphs))
        for at in range(max(start, known + 1), stop):
            if survey.link(at) and self._is_teaser(at):
                box = survey.shared(at - 1, at)[0]
                return range(start, box if box > max(known, at - BEFORE) else at)
            if at > self._last and self._ends_article(at):
                return range(start, at)
        return range(start, stop)

    def _is_teaser(self, at: int) -> bool:
        """Whether a link is the heading of another page, whose date and author stand beside it."""
        survey = self._survey
        if not survey.level(at) and (at + 1 == len(survey.paragraphs) or survey.link(at + 1) != survey.link(at)):
            return False
        if self._setting(at) & (_FIELDS | marks.TOPIC | marks.ELSEWHERE | marks.SITE | marks.CAPTION):
            return False
        text = survey.paragraphs[at][:MAX_LINE]
        return not any(date.end - date.start > len(text) / 2 for date in find_dates(text))

    def _ends_article(self, at: int) -> bool:
        survey, setting = self._survey, self._setting(at)
        is_heading = survey.level(at) and not setting & marks.ELSEWHERE
        if is_heading and any(word.startswith(_AFTER_ARTICLE) for word in survey.paragraphs[at].lower().split()):
            return True
        return bool(setting & marks.FOOTER) and survey.shared(at, self.headline)[0] == 0

    # Reading

    def _read(self, places: Sequence[int]) -> list[Line]:
        if not places:
            return []
        survey, lines = self._survey, list[Line]()
        fields = survey.having(_FIELDS, places[0], places[-1] + 1)
        for at in places:
            before = lines[-1] if lines and lines[-1].places.stop >= at else None
            if (before and at in before.places) or (size := len(survey.paragraphs[at])) > MAX_LINE:
                continue
            label = before.open_label if before else None
            may_be_name = size <= MAX_NAME and 0 < at - self.headline < UNDER
            has_clue = label or at in fields or survey.has_numbers(at) or survey.has_word(at, _CLUES, _OPENERS)
            if (may_be_name or has_clue) and (line := self._lines.get(at) or self._line(at, label)):
                lines.append(self._lines.setdefault(at, line))
        return _without_lists(lines) if len(lines) > 1 else lines

    def _line(self, at: int, label: Label | None) -> Line | None:
        """None if it is a comment's, a picture's or a sidebar's."""
        survey, headline, setting = self._survey, self.headline, self._setting(at)
        is_own = not setting & _OTHERS and (
            not setting & marks.ASIDE or (setting & (marks.AUTHOR | marks.PUBLISHED) and at in self._article)
        )
        if not is_own and not self._is_under_headline(at):
            return None
        parts = self._parts(at)
        line = read_line(parts, [piece for part in parts for piece in survey.pieces(part, headline)], label)
        is_credit = setting & marks.CAPTION and (line.author or line.name)
        return line if is_own or (line.dates and not line.strays and not is_credit) else None

    def _is_under_headline(self, at: int) -> bool:
        survey, is_near = self._survey, self.headline < at <= min(self.headline + UNDER, self._last)
        return is_near and not any(survey.link(each) or survey.is_text(each) for each in range(self.headline + 1, at))

    def _parts(self, at: int) -> range:
        """The paragraph, or all those of a date whose day, month and year have a box each."""
        paragraphs, end = self._survey.paragraphs, at
        while end < min(at + 3, len(paragraphs)) and len(paragraphs[end]) <= MAX_DATE_PART and end != self.headline:
            if not self._setting(end) & marks.DATED:
                break
            end += 1
        return range(at, max(end, at + 1))


def _without_lists(lines: list[Line]) -> list[Line]:
    """Like lines in a row, each with words beside another date, are an archive or a timetable."""
    entries = {line.places[0]: line.dates[0] for line in lines if line.dates and (line.others or line.name)}
    listed: set[int] = set()
    for at, date in entries.items():
        after = entries.get(at + 1)
        if after and after.days != date.days and after.marks == date.marks and not (date.label or after.label):
            listed |= {at, at + 1}
    return [line for line in lines if line.places[0] not in listed]
