"""The rules for sentence ends. They settle the clear gaps between tokens, and leave the others to the model."""

from rpavouk.segment._characters cimport (
    ALPHANUMERIC, APOSTROPHE, CLOSING_BRACKET, DIGIT, LAST_ASCII, LOWER, OPENING_BRACKET, QUOTE, UNSPACED, UPPER
)
from rpavouk.segment._paragraph cimport EMOTICON, NUMBER, WORD, Token
from rpavouk.segment._rules cimport ABBREVIATION, ANY_ABBREVIATION, OPENER, Rules
from rpavouk.segment.sentences._sentence_model cimport Gap
from rpavouk.segment.sentences._shapes cimport (
    ALL_CAPITALS,
    ANY_DASH,
    CAPITALISED,
    COMPOUND_NUMBER,
    DOT,
    ELLIPSIS,
    INITIAL,
    LONG_NUMBER,
    LOWER_CASE,
    LOWER_CASE_LETTER,
    SHORT_NUMBER,
    is_dot,
    is_stop,
    length,
    shape,
    starts_with,
)

cdef enum:
    MAX_SENTENCE_TOKENS = 1000
    MAX_TOKENS_AFTER_STOP = 24  # closing marks, footnote marks and emoticons
    FOOTNOTE_MARK_TOKENS = 3  # [ 17 ]
    LONGEST_UNLISTED_ABBREVIATION = 3  # a longer word before a dot and a capital ends its sentence

cdef enum Verdict:
    GOES_ON
    ENDS
    DOUBTFUL


cdef int find_sentence_ends(Paragraph paragraph, SentenceModel model) except -1:
    """Set `ends_sentence` on each sentence's last token. The paragraph must have tokens."""
    cdef Token *token = paragraph.tokens
    cdef Token *final_token = paragraph.tokens_end - 1
    cdef int run = token.run, step
    cdef Rules rules = paragraph.rules_of(run)
    cdef Gap gap
    cdef bint ends
    gap.in_quotation = False
    start_sentence(&gap, token)
    while token < final_token:
        if token.run != run:
            run, rules = token.run, paragraph.rules_of(token.run)
        move_past(&gap, token)
        ends, step = False, 1
        if cannot_start_sentence(gap.after):
            pass
        elif not gap.stop:
            ends = may_end_without_stop(&gap) and model.ends_sentence(&gap, paragraph, rules)
        elif is_footnote_mark(gap.after):  # it belongs to the sentence before it, so go on from its closing bracket
            step = FOOTNOTE_MARK_TOKENS
        else:
            ends = ends_after_stop(&gap, model, paragraph, rules)
            if not starts_with(gap.after, LOWER):
                gap.tokens_since_stop = 0
        if ends or gap.after - gap.sentence_start >= MAX_SENTENCE_TOKENS:
            token.ends_sentence = True
            start_sentence(&gap, gap.after)
        token += step
        gap.tokens_since_stop += step - 1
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
    elif starts_with(token, CLOSING_BRACKET) and gap.open_brackets:
        gap.open_brackets -= 1
    elif starts_with(token, QUOTE) and not starts_with(token, APOSTROPHE):
        gap.in_quotation = not gap.in_quotation
    if is_stop(token) or token.roles.own_question_mark:
        gap.stop = token
    elif gap.stop and not (may_trail_stop(token) and token - gap.stop <= MAX_TOKENS_AFTER_STOP):
        gap.stop = NULL


cdef inline bint may_trail_stop(const Token *token) noexcept:
    return starts_with(token, CLOSING_BRACKET | QUOTE) or token.kind == EMOTICON


cdef inline bint cannot_start_sentence(const Token *token) noexcept:
    if starts_with(token, ALPHANUMERIC):
        return False
    if is_stop(token) or starts_with(token, CLOSING_BRACKET) or token.roles.never_first:
        return True
    if starts_with(token, QUOTE) or shape(token) == ANY_DASH:  # these may, unless a comma or a lone dot follows
        return (token + 1).roles.comma or (is_dot(token + 1) and not is_dot(token + 2))
    return token.roles.comma


cdef inline bint may_end_without_stop(const Gap *gap) noexcept:
    """Whether to ask the model, which knows headings and greetings, and scripts that have no stops."""
    cdef const Token *after = gap.after
    if not after.spaced:
        return False
    if starts_with(after, LOWER):
        return gap.before.kind not in (WORD, NUMBER)
    return starts_with(after, UPPER) or not starts_with(after, ALPHANUMERIC) or after.roles.stopless_letter


cdef bint is_footnote_mark(const Token *token) noexcept:
    """[17], [a] or […], unless lower case follows it."""
    if token.first.code != c"[" or (token + 2).first.code != c"]" or starts_with(token + FOOTNOTE_MARK_TOKENS, LOWER):
        return False
    return shape(token + 1) in (SHORT_NUMBER, LONG_NUMBER, LOWER_CASE_LETTER, DOT, ELLIPSIS)


cdef bint ends_after_stop(const Gap *gap, SentenceModel model, Paragraph paragraph, Rules rules) except -1:
    cdef Verdict verdict = after_stop(gap, rules)
    return model.ends_sentence(gap, paragraph, rules) if verdict == DOUBTFUL else verdict == ENDS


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
    return DOUBTFUL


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


cdef Verdict after_dot(const Gap *gap, Rules rules) noexcept:
    """The stop is a single dot, and no space parts it from the word before it."""
    cdef const Token *word = gap.stop - 1
    cdef int word_shape = shape(word)
    cdef int lists = 0 if is_acronym(word, gap.after) else rules.lists(word.first, word.end)
    if lists & ANY_ABBREVIATION or word_shape == LOWER_CASE_LETTER:
        if starts_with(gap.after, LOWER) or shape(gap.after) == ANY_DASH:
            return GOES_ON
    elif is_full_word(word, lists) and gap.after.spaced and starts_with(gap.after, UPPER) and not gap.open_brackets:
        return ENDS
    elif word_shape == LONG_NUMBER and rules.on.ordinals and starts_with(gap.after, LOWER):
        return GOES_ON
    if gap.before != gap.stop:  # something closes after the dot
        return DOUBTFUL
    if word == gap.sentence_start and is_list_label(word):
        return GOES_ON
    if usually_opens_sentence(gap.after, rules):
        return DOUBTFUL
    if word_shape == INITIAL or (lists & ANY_ABBREVIATION) == ABBREVIATION or is_ordinal(word, gap.after, rules):
        return GOES_ON
    return DOUBTFUL


cdef inline bint is_acronym(const Token *word, const Token *after) noexcept:
    """Capitals before a capitalised word are no abbreviation, even if spelt like one: "He has MS. It is mild"."""
    return shape(word) == ALL_CAPITALS and shape(after) == CAPITALISED


cdef inline bint is_full_word(const Token *word, int lists) noexcept:
    """Whether a word that is not listed as an abbreviation is surely none."""
    if shape(word) not in (LOWER_CASE, CAPITALISED, ALL_CAPITALS):
        return False
    return length(word) > LONGEST_UNLISTED_ABBREVIATION or lists & OPENER


cdef inline bint is_list_label(const Token *token) noexcept:
    """1., 2.3., A. or b."""
    return shape(token) in (SHORT_NUMBER, COMPOUND_NUMBER, INITIAL, LOWER_CASE_LETTER)


cdef inline bint usually_opens_sentence(const Token *token, Rules rules) noexcept:
    """An opener with its capital. With a dot of its own it may be an initial, such as "A."."""
    return starts_with(token, UPPER) and rules.lists(token.first, token.end) & OPENER and not is_dot(token + 1)


cdef inline bint is_ordinal(const Token *number, const Token *after, Rules rules) noexcept:
    """5. května, 5. 6. 2026, 3. Oktober"""
    if not rules.on.ordinals or shape(number) != SHORT_NUMBER:
        return False
    return starts_with(after, LOWER | DIGIT) or (rules.on.capital_nouns and shape(after) == CAPITALISED)
