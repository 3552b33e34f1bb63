"""The rules for sentence ends. They settle the clear gaps between tokens, and leave the others to the model."""

from rpavouk.segment._characters cimport (
    ALPHANUMERIC, APOSTROPHE, CLOSING_BRACKET, LAST_ASCII, LOWER, OPENING_BRACKET, QUOTE, RAISED, UNSPACED, UPPER
)
from rpavouk.segment._paragraph cimport EMOTICON, NUMBER, WORD, Token
from rpavouk.segment._rules cimport Rules
from rpavouk.segment.sentences._abbreviations cimport after_dot
from rpavouk.segment.sentences._footnotes cimport footnote_tokens
from rpavouk.segment.sentences._sentence_model cimport DOUBTFUL, ENDS, GOES_ON, Gap, Verdict
from rpavouk.segment.sentences._shapes cimport ANY_DASH, LONG_NUMBER, is_dot, is_stop, shape, starts_with
from rpavouk.segment.sentences._speech cimport after_exclamation
from rpavouk.segment.sentences._stopless cimport without_stop

cdef enum:
    MAX_SENTENCE_TOKENS = 1000
    MAX_TOKENS_AFTER_STOP = 48  # closing marks, footnote marks and emoticons


cdef int find_sentence_ends(Paragraph paragraph, SentenceModel model) except -1:
    """Set `ends_sentence` on each sentence's last token. The paragraph must have tokens."""
    cdef Token *token = paragraph.tokens
    cdef Token *final_token = paragraph.tokens_end - 1
    cdef int run = token.run
    cdef Rules rules = paragraph.rules_of(run)
    cdef Gap gap
    cdef Verdict verdict
    gap.in_quotation = gap.closes_nothing = False
    start_sentence(&gap, token)
    while token < final_token:
        if token.run != run:
            run, rules = token.run, paragraph.rules_of(token.run)
        move_past(&gap, token)
        if gap.stop:
            token += move_past_footnotes(&gap, rules)
        if token == final_token or cannot_start_sentence(gap.after):
            verdict = GOES_ON
        elif gap.stop:
            verdict = after_stop(&gap, rules)
        elif may_end_without_stop(&gap):
            verdict = DOUBTFUL if is_between_words(&gap) else without_stop(&gap, rules)
        else:
            verdict = GOES_ON
        if verdict == DOUBTFUL and model.ends_sentence(&gap, paragraph, rules):
            verdict = ENDS
        if verdict == ENDS or gap.after - gap.sentence_start >= MAX_SENTENCE_TOKENS:
            token.ends_sentence = True
            start_sentence(&gap, gap.after)
        elif gap.stop and not starts_with(gap.after, LOWER) and not cannot_start_sentence(gap.after):
            gap.tokens_since_stop = 0
        token += 1
    final_token.ends_sentence = True
    return 0


cdef inline void start_sentence(Gap *gap, const Token *first) noexcept:
    """A quotation may span sentences. Brackets may not, so that one that never closes does little harm."""
    gap.sentence_start, gap.stop, gap.tokens_since_stop, gap.open_brackets = first, NULL, 0, 0


cdef inline void move_past(Gap *gap, const Token *token) noexcept:
    """Make `gap` the one after the token."""
    gap.before, gap.after = token, token + 1
    gap.tokens_since_stop += 1
    if starts_with(token, OPENING_BRACKET):
        gap.open_brackets += 1
    elif starts_with(token, CLOSING_BRACKET):
        gap.closes_nothing = not gap.open_brackets
        gap.open_brackets -= not gap.closes_nothing
    elif starts_with(token, QUOTE) and not starts_with(token, APOSTROPHE):
        gap.in_quotation = not gap.in_quotation
    if is_stop(token) or token.roles.own_question_mark:
        gap.stop = token
    elif gap.stop and not (may_trail_stop(token) and token - gap.stop <= MAX_TOKENS_AFTER_STOP):
        gap.stop = NULL


cdef int move_past_footnotes(Gap *gap, Rules rules) noexcept:
    """Move the gap behind the footnote marks that follow it. Return how many tokens they have."""
    cdef const Token *first = gap.after
    cdef int tokens
    while gap.after - gap.stop <= MAX_TOKENS_AFTER_STOP:
        tokens = footnote_tokens(gap, rules)
        if not tokens or gap.after + tokens - gap.sentence_start > MAX_SENTENCE_TOKENS:
            break
        gap.before, gap.after = gap.after + tokens - 1, gap.after + tokens
        gap.tokens_since_stop += tokens
    return gap.after - first


cdef inline bint may_trail_stop(const Token *token) noexcept:
    return starts_with(token, CLOSING_BRACKET | QUOTE) or token.kind == EMOTICON


cdef inline bint cannot_start_sentence(const Token *token) noexcept:
    if starts_with(token, ALPHANUMERIC):
        return False
    if is_stop(token) or starts_with(token, CLOSING_BRACKET) or token.roles.never_first:
        return True
    if starts_with(token, QUOTE) or shape(token) == ANY_DASH:  # these may, unless a comma or a lone dot follows
        return (token + 1).roles.comma or (is_dot(token + 1) and not is_dot(token + 2))
    return token.roles.comma or (starts_with(token, RAISED) and not token.spaced)


cdef inline bint may_end_without_stop(const Gap *gap) noexcept:
    """Whether to ask the model, which knows headings and greetings, and scripts that have no stops."""
    cdef const Token *after = gap.after
    if not after.spaced:
        return False
    if starts_with(after, LOWER):
        return gap.before.kind not in (WORD, NUMBER)
    return starts_with(after, UPPER) or not starts_with(after, ALPHANUMERIC) or after.roles.stopless_letter


cdef inline bint is_between_words(const Gap *gap) noexcept:
    return gap.before.kind in (WORD, NUMBER) and gap.after.kind == WORD


cdef Verdict after_stop(const Gap *gap, Rules rules) noexcept:
    if closing_quote_follows(gap):
        return GOES_ON
    if gap.stop.roles.sure_stop:
        return GOES_ON if gap.before != gap.stop and gap.after.roles.particle_letter else ENDS
    if not gap.after.spaced and not may_start_without_space(gap.after):
        return GOES_ON
    if gap.stop == gap.sentence_start or is_year_in_brackets(gap.after):
        return GOES_ON
    if is_dot(gap.stop) and not gap.stop.spaced:
        return after_dot(gap, rules)
    return DOUBTFUL if is_dot(gap.stop) and not is_stop(gap.stop - 1) else after_exclamation(gap, rules)


cdef bint closing_quote_follows(const Gap *gap) noexcept:
    cdef const Token *quote = gap.after
    if not starts_with(quote, QUOTE) or quote.roles.opening_quote:
        return False
    if not quote.spaced and not (gap.stop.roles.sure_stop and quote.roles.opening_quote_after_sure_stop):
        return True
    return (quote + 1).spaced and (quote.roles.closing_quote or (quote.roles.straight_quote and gap.in_quotation))


cdef bint may_start_without_space(const Token *token) noexcept:
    """A capital, an unspaced script, or a bracket that is no part of code or a formula, such as ¿ and 「."""
    return starts_with(token, UPPER | UNSPACED) or (
        starts_with(token, OPENING_BRACKET) and token.first.code > LAST_ASCII
    )


cdef bint is_year_in_brackets(const Token *token) noexcept:
    """As in: Novák, J. (1999)"""
    return token.first.code == c"(" and shape(token + 1) == LONG_NUMBER
