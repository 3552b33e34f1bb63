"""A dot after a numeral: an ordinal, a date, or the end of a sentence."""

from rpavouk.segment._characters cimport DIGIT, LOWER, UPPER, Position, skip
from rpavouk.segment._paragraph cimport NUMBER, WORD
from rpavouk.segment._rules cimport CALENDAR, LABEL_NOUN, OPENER, REFERENCE
from rpavouk.segment.sentences._sentence_model cimport DOUBTFUL, ENDS, GOES_ON
from rpavouk.segment.sentences._shapes cimport (
    ALL_CAPITALS,
    ANY_DASH,
    CAPITALISED,
    COMPOUND_NUMBER,
    INITIAL,
    LONG_NUMBER,
    SHORT_NUMBER,
    SHORT_NUMBER_DIGITS,
    follows_inner_dot,
    has_dot,
    is_listed,
    length,
    reads_as_first_word,
    shape,
    starts_with,
    usually_opens_sentence,
)

cdef enum:
    MAX_REFERENCE_TOKENS = 5  # pp. 3, 15–18
    DAYS = 31
    MONTHS = 12
    YEAR_DIGITS = 4
    LONGEST_PREPOSITION = 2
    LONGEST_ORDINAL = 3  # digits, before a noun with a capital: zum 100. Geburtstag


cdef Verdict after_number(const Gap *gap, Rules rules) noexcept:
    """The gap directly follows the number's dot."""
    cdef const Token *number = gap.stop - 1
    cdef const Token *after = gap.after
    if starts_with(after, LOWER):
        if rules.on.ordinals and shape(number) != COMPOUND_NUMBER:
            return GOES_ON
        return GOES_ON if is_day_and_month(number) else DOUBTFUL
    if is_whole_date(number) and usually_opens_sentence(after, rules) and after.spaced:
        return ENDS
    if is_day_and_month(number):
        return GOES_ON if continues_date(after, rules) else DOUBTFUL
    if after.spaced and closes_reference(gap, rules) and starts_sentence_after_reference(after, rules):
        return ENDS
    if not rules.on.ordinals:
        return DOUBTFUL
    if shape(number) == SHORT_NUMBER and (starts_with(after, DIGIT) or is_class(gap, rules)):
        return GOES_ON
    if shape(number) == SHORT_NUMBER and is_roman(after) and (has_dot(after) or shape(after) == ALL_CAPITALS):
        return GOES_ON
    if rules.on.capital_nouns and shape(after) == CAPITALISED and not usually_opens_sentence(after, rules):
        if shape(number) == SHORT_NUMBER or (shape(number) == LONG_NUMBER and length(number) <= LONGEST_ORDINAL):
            return GOES_ON
    return DOUBTFUL


cdef bint is_roman(const Token *token) noexcept:
    """A numeral below 90. Greater ones are rare, and words such as DIC or MIX are not."""
    cdef Position at = token.first
    if token.kind != WORD:
        return False
    while at < token.end:
        if at.code not in (c"I", c"V", c"X", c"L"):
            return False
        at += 1
    return True


cdef bint is_day_and_month(const Token *number) noexcept:
    """13.3, but not the price 19.99."""
    cdef Position dot = skip(number.first, DIGIT)
    if dot.code != c"." or dot == number.end or skip(dot + 1, DIGIT) != number.end:
        return False
    return 1 <= short_value(number.first, dot) <= DAYS and 1 <= short_value(dot + 1, number.end) <= MONTHS


cdef inline int short_value(Position start, Position end) noexcept:
    """The value of one or two ASCII digits. That of anything else is no day or month."""
    if end - start > SHORT_NUMBER_DIGITS or start.code > c"9":
        return 0
    return ((start.code - c"0") * 10 if end - start > 1 else 0) + (end - 1).code - c"0"


cdef inline bint is_whole_date(const Token *number) noexcept:
    """4.5.2020"""
    return length(number) > YEAR_DIGITS and (number.end - YEAR_DIGITS - 1).code == c"."


cdef inline bint continues_date(const Token *after, Rules rules) noexcept:
    """A year, a time, the rest of a range, or a noun that has its capital anyway."""
    if starts_with(after, DIGIT) or (shape(after) == ANY_DASH and starts_with(after + 1, DIGIT | LOWER)):
        return True
    return rules.on.capital_nouns and shape(after) == CAPITALISED and not reads_as_first_word(after, rules)


cdef bint closes_reference(const Gap *gap, Rules rules) noexcept:
    """tab. 2, § 5, Tabelle 3 or pp. 15–18, unless it opens the sentence, as in a caption."""
    cdef const Token *lead = gap.stop - 1
    while lead.kind == NUMBER or lead.first.code == c"," or shape(lead) == ANY_DASH:
        if lead == gap.sentence_start or gap.stop - lead > MAX_REFERENCE_TOKENS:
            return False
        lead -= 1
    if (lead + 1).kind != NUMBER:
        return False
    if follows_inner_dot(lead + 1):
        return lead - 1 > gap.sentence_start and is_listed(lead - 1, REFERENCE, rules)
    return lead > gap.sentence_start and (lead.roles.reference_sign or is_listed(lead, LABEL_NOUN, rules))


cdef inline bint starts_sentence_after_reference(const Token *after, Rules rules) noexcept:
    if shape(after) != CAPITALISED:
        return usually_opens_sentence(after, rules)
    return not has_dot(after) and not is_listed(after, CALENDAR, rules)


cdef bint is_class(const Gap *gap, Rules rules) noexcept:
    """A school's class, as in "děti ze 3. A". In "Bylo jich 5. A pak" the letter is a word."""
    cdef const Token *letter = gap.after
    cdef const Token *lead = gap.stop - 2
    if shape(letter) != INITIAL or not letter.roles.class_letter:
        return False
    if has_dot(letter):
        return length(gap.stop - 1) == 1
    if not is_listed(letter, OPENER, rules) or not letter.spaced or not starts_with(letter + 1, LOWER):
        return True
    if length(gap.stop - 1) > 1:
        return False
    if not is_listed(letter + 1, OPENER, rules) or (letter + 2).kind == NUMBER:
        return True
    return length(lead) <= LONGEST_PREPOSITION or not is_listed(lead, OPENER, rules) and starts_with(lead, UPPER)
