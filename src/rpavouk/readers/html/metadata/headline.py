"""A page's headline, and the paragraph that shows it."""

import re
from typing import NamedTuple

from rpavouk.readers.html.metadata import marks
from rpavouk.readers.html.metadata._survey import Survey, key_of
from rpavouk.readers.html.metadata.titles import MAX_HEADLINE, MAX_LIKENESS, Titles

MAX_CANDIDATES = 120
MAX_BEFORE_BANNER = 3  # paragraphs
MIN_MENU = 3  # links
MAX_MENU = 200  # paragraphs
COPYRIGHT_LINES = 6  # at the page's end

# A paragraph's score is that of its level, that of `Titles.match` (up to 5), and those below.
LEVELS = (0.0, 4.0, 2.0, 1.5, 1.0, 1.0, 1.0)  # no heading, <h1>, <h2> and so on
TITLE_CLASS, IN_ARTICLE = 0.5, 0.5
LOGO, ELSEWHERE, LINKED, HIDDEN = -5.0, -3.0, -1.0, -1.0
ABOVE_TEXT, FAR = 1.0, 30  # it falls to as much below zero when the text is so many paragraphs away
AFTER_ALL_TEXT = -2.0
SUBHEADING = -1.0  # it stands in the text under a possible headline, and no title names it
BEST_PLACE = 2 * TITLE_CLASS + IN_ARTICLE + ABOVE_TEXT
MIN_SCORE = 2.0

_HOME = re.compile(r"(?:(?:https?:)?//[^/]++|[./]*+)/?(?:[a-z]{2}/)?(?:index\.\w++)?")


class Headline(NamedTuple):
    text: str
    at: int | None


def find_headline(survey: Survey, titles: Titles, url: str) -> Headline:
    """It also tells `titles` the names that the page shows for its site."""
    candidates = {at: key for at, key in survey.titled(titles.keys, MAX_HEADLINE, MAX_CANDIDATES) if key}
    titles.add_site_names({key for at, key in candidates.items() if _names_the_site(survey, at, candidates, titles)})
    best, best_score = None, MIN_SCORE
    for at, key in candidates.items():
        if key in titles.site and not (survey.level(at) == 1 and _is_articles(survey, at)):
            continue
        level, match = LEVELS[survey.level(at)], titles.match(key)
        if level + (match or MAX_LIKENESS) + BEST_PLACE > best_score:
            score = level + (match or titles.likeness(survey.paragraphs[at])) + _score_of_place(survey, at, url)
            if best is not None and key not in titles.parts and survey.next_text(best + 1) < at:
                score += SUBHEADING
            if score > best_score:
                best, best_score = at, score
    return Headline(titles.without_site() if best is None else _own_words(survey, best, titles), best)


def _score_of_place(survey: Survey, at: int, url: str) -> float:
    setting, link = survey.setting(at), survey.link(at)
    score = AFTER_ALL_TEXT * survey.text_before(at)
    if survey.marks(at) & marks.TITLE:
        score += TITLE_CLASS if survey.level(at) else 2 * TITLE_CLASS
    if link and not url.endswith(link):
        score += LOGO if _HOME.fullmatch(link) else LINKED
    score += IN_ARTICLE * bool(setting & marks.ARTICLE) + LOGO * bool(setting & marks.SITE)
    score += ELSEWHERE * bool(setting & (marks.ELSEWHERE | marks.FOOTER)) + HIDDEN * bool(setting & marks.HIDDEN)
    if (text_at := survey.next_text(at + 1)) < len(survey.paragraphs):
        score += ABOVE_TEXT * (1 - 2 * min(text_at - at - 1, FAR) / FAR)
    return score


def _is_articles(survey: Survey, at: int) -> bool:
    return bool(survey.setting(at) & marks.ARTICLE) and not survey.link(at)


def _names_the_site(survey: Survey, at: int, candidates: dict[int, str], titles: Titles) -> bool:
    """Or its section: both stand above the headline, and often in a higher heading."""
    key, level = candidates[at], survey.level(at)
    if key not in titles.parts and level != 1:
        return False
    if (link := survey.link(at)) and _HOME.fullmatch(link):
        return level > 0 or key != titles.first_part
    if not level or _is_articles(survey, at):
        return False
    text_at = survey.next_text(at)
    below = [later for later in candidates if at < later < text_at and survey.level(later) and candidates[later] != key]
    below = [later for later in below if not survey.setting(later) & marks.ELSEWHERE]
    if not below:
        return False
    if key in titles.parts and any(candidates[later] == titles.first_part for later in below):
        return True
    if any("©" in line and key in key_of(line) for line in survey.paragraphs[-COPYRIGHT_LINES:]):
        return True
    heads_post = any(survey.marks(later) & marks.TITLE or candidates[later] in titles.parts for later in below)
    if key == titles.first_part and key not in titles.keys and not heads_post:
        return False
    in_header = survey.setting(at) & marks.HEADER and not survey.marks(at) & marks.TITLE
    if heads_post and in_header and titles.keys == [key] and survey.setting(below[-1]) & marks.ARTICLE:
        return True
    # A banner opens the page, and a menu parts it from the headline.
    return at <= MAX_BEFORE_BANNER and not _has_menu(survey, 0, at) and _has_menu(survey, at + 1, below[-1])


def _has_menu(survey: Survey, start: int, stop: int) -> bool:
    places = (at for at in range(start, min(stop, start + MAX_MENU)) if survey.link_count(at))
    byline = marks.TOPIC | marks.AUTHOR | marks.DATED
    return sum(survey.link_count(at) for at in places if not survey.marks(at) & byline) >= MIN_MENU


def _own_words(survey: Survey, at: int, titles: Titles) -> str:
    """Without a kicker or a button that stands in the same heading."""
    text = survey.paragraphs[at]
    if key_of(text) not in titles.parts:
        for piece, _, _ in survey.pieces(at, at):
            if key_of(piece) in titles.parts and len(piece) > len(text) / 3:
                return piece
    return text.removesuffix("¶").removesuffix(" #")
