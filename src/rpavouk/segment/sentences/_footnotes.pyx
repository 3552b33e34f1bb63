"""Footnote marks after a stop. They belong to the sentence before them."""

from rpavouk.segment._characters cimport LOWER, RAISED, UPPER, skip
from rpavouk.segment._paragraph cimport EDGE, NUMBER
from rpavouk.segment._rules cimport ANY_ABBREVIATION, CALENDAR, REFERENCE
from rpavouk.segment.sentences._shapes cimport (
    ANY_DASH, DOT, ELLIPSIS, LOWER_CASE_LETTER, SHORT_NUMBER, is_listed, length, shape, starts_with
)

cdef enum:
    MAX_TOKENS_IN_BRACKETS = 9
    SHORTEST_WORD_BEFORE_NUMBER = 4  # a shorter one may be an unlisted abbreviation: rov.4


cdef int footnote_tokens(const Gap *gap, Rules rules) noexcept:
    """How many tokens the footnote mark after the gap has, or 0 if there is none."""
    cdef const Token *mark = gap.after
    if mark.first.code == c"[":
        return bracketed_tokens(mark)
    if starts_with(mark, RAISED):  # but ¹⁴C opens a sentence
        return not mark.spaced or (mark + 1).spaced
    if mark.spaced or not (mark + 1).spaced:
        return 0
    return starts_with(mark + 1, UPPER) and (mark.roles.footnote_sign or is_flattened_mark(mark, gap.stop - 1, rules))


cdef int bracketed_tokens(const Token *bracket) noexcept:
    """[17], [2, 5–7], [a] or […]; and without a space before it, anything short, such as [note 3]."""
    cdef const Token *token = bracket + 1
    while token.first.code != c"]":
        if token.kind == EDGE or token - bracket > MAX_TOKENS_IN_BRACKETS:
            return 0
        if bracket.spaced and not is_part_of_plain_mark(token):
            return 0
        token += 1
    if bracket.spaced and starts_with(token + 1, LOWER):  # [17] is the next sentence's subject
        return 0
    return token + 1 - bracket


cdef inline bint is_part_of_plain_mark(const Token *token) noexcept:
    return token.kind == NUMBER or token.roles.comma or shape(token) in (LOWER_CASE_LETTER, DOT, ELLIPSIS, ANY_DASH)


cdef inline bint is_flattened_mark(const Token *mark, const Token *word, Rules rules) noexcept:
    """A number that was raised before the text became plain: "the war.12 Then"."""
    if shape(mark) != SHORT_NUMBER or mark.first.code == c"0" or not word.spaced:
        return False
    if not starts_with(word, LOWER | UPPER) or skip(word.first + 1, LOWER) < word.end:  # TLSv1.2
        return False
    if length(word) < SHORTEST_WORD_BEFORE_NUMBER and not rules.is_common(word.first, word.end):
        return False
    return length(word) > 1 and not is_listed(word, ANY_ABBREVIATION | REFERENCE | CALENDAR, rules)
