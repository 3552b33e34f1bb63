"""Sentence ends without a stop: after an emoticon, and before a bullet."""

from rpavouk.segment._characters cimport ALPHANUMERIC, EMOJI, LAST_ASCII, LOWER, OPENING_BRACKET, UPPER
from rpavouk.segment._paragraph cimport EMOTICON, Token
from rpavouk.segment.sentences._sentence_model cimport DOUBTFUL, ENDS, GOES_ON
from rpavouk.segment.sentences._shapes cimport length, reads_as_first_word, starts_with

cdef enum:
    LONGEST_PRONOUN = 3  # before a heart that stands for a verb: I ❤️ New York
    MAX_EMOTICONS = 8  # in a row, that are looked back over


cdef Verdict without_stop(const Gap *gap, Rules rules) noexcept:
    """A space follows the gap, and a token other than a word or number stands on one side of it."""
    if gap.before == gap.sentence_start and is_bullet(gap.before):
        return GOES_ON
    if is_bullet(gap.after) and starts_item(gap):
        return ENDS
    if gap.before.kind == EMOTICON:
        return after_emoticon(gap, rules)
    if is_bare_smile(gap, rules) and reads_as_first_word(gap.after, rules):
        return ENDS
    return DOUBTFUL


cdef inline bint is_bullet(const Token *token) noexcept:
    return token.roles.bullet or starts_with(token, EMOJI)


cdef inline bint starts_item(const Gap *gap) noexcept:
    """The bullet that opened the sentence comes again, or one follows a colon. Others only part a menu's words."""
    if not starts_with(gap.after + 1, ALPHANUMERIC):
        return False
    if gap.before.first.code == c":":
        return gap.after.roles.bullet
    return gap.after.first.code == gap.sentence_start.first.code and (
        gap.after.roles.bullet or starts_with(gap.after + 1, UPPER)
    )


cdef Verdict after_emoticon(const Gap *gap, Rules rules) noexcept:
    cdef const Token *last = gap.before
    while last.kind == EMOTICON and last > gap.sentence_start and gap.before - last < MAX_EMOTICONS:
        last -= 1
    if last.kind == EMOTICON or last.roles.comma:
        return DOUBTFUL
    if starts_with(gap.after, OPENING_BRACKET) and gap.after.first.code > LAST_ASCII:  # ¿
        return ENDS
    if not starts_with(gap.after, UPPER):
        return DOUBTFUL
    if gap.before.roles.heart and last == gap.sentence_start and length(last) <= LONGEST_PRONOUN:
        return DOUBTFUL if reads_as_first_word(gap.after, rules) and length(last) > 1 else GOES_ON
    if not starts_with(gap.before, EMOJI):
        return ENDS
    # An emoji may also adorn the name after it.
    if reads_as_first_word(gap.after, rules) or (last > gap.sentence_start and length(last) > LONGEST_PRONOUN):
        return ENDS
    return DOUBTFUL


cdef inline bint is_bare_smile(const Gap *gap, Rules rules) noexcept:
    """A bracket after a word that closes nothing, and is no item's label: спасибо)"""
    cdef const Token *word = gap.before - 1
    if not rules.on.group_stops or not gap.before.roles.bare_smile or not gap.closes_nothing:
        return False
    return word.roles.bare_smile or (length(word) > 1 and (word.end - 1).classes & LOWER)
