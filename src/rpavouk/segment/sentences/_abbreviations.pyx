"""A single dot directly after a word: that of an abbreviation or initial, or the end of a sentence."""

from rpavouk.segment._characters cimport DIGIT, LOWER, OPENING_BRACKET, RAISED, UPPER
from rpavouk.segment._paragraph cimport DOTTED_WORD, EDGE, NUMBER, WORD, Token
from rpavouk.segment._rules cimport ABBREVIATION, ANY_ABBREVIATION, CALENDAR, FINAL_ABBREVIATION, OPENER, REFERENCE
from rpavouk.segment.sentences._initials cimport after_capital
from rpavouk.segment.sentences._numerals cimport after_number, is_roman
from rpavouk.segment.sentences._sentence_model cimport DOUBTFUL, ENDS, GOES_ON
from rpavouk.segment.sentences._shapes cimport (
    ALL_CAPITALS,
    ANY_DASH,
    CAPITALISED,
    COMPOUND_NUMBER,
    INITIAL,
    LONG_NUMBER,
    LOWER_CASE,
    LOWER_CASE_LETTER,
    SHORT_NUMBER,
    follows_inner_dot,
    has_dot,
    is_common_word,
    is_listed,
    length,
    reads_as_first_word,
    shape,
    starts_with,
    usually_opens_sentence,
)
from rpavouk.segment.sentences._unspaced cimport lacks_only_space

cdef enum:
    LONGEST_UNLISTED_ABBREVIATION = 3  # a longer word before a dot and a capital ends its sentence
    LONGEST_GUESSED_ABBREVIATION = 7  # one that only its neighbours show to be one
    LONGEST_BEFORE_NUMBER = 4  # if a number after it is the only sign
    MAX_TITLE_WORDS = 5  # of a journal


cdef Verdict after_dot(const Gap *gap, Rules rules) noexcept:
    """The stop is a single dot, and no space parts it from the word before it."""
    cdef const Token *word = gap.stop - 1
    cdef int word_shape = shape(word)
    cdef int lists = 0 if is_acronym(word, gap.after) else rules.lists(word.first, word.end)
    if lists & ANY_ABBREVIATION or word_shape == LOWER_CASE_LETTER:
        if starts_with(gap.after, LOWER) or shape(gap.after) == ANY_DASH:
            return GOES_ON
    elif gap.before == gap.stop and is_abbreviated_here(gap, lists, rules):
        return GOES_ON
    elif is_full_word(word, lists) and gap.after.spaced and starts_with(gap.after, UPPER) and not gap.open_brackets:
        return ENDS
    elif word_shape == LONG_NUMBER and rules.on.ordinals and starts_with(gap.after, LOWER):
        return GOES_ON
    if gap.before != gap.stop:  # something closes after the dot
        return ENDS if has_footnote(gap) and reads_as_first_word(gap.after, rules) else DOUBTFUL
    if word == gap.sentence_start and is_list_label(word):
        return GOES_ON
    if not gap.after.spaced and lacks_only_space(gap, rules):
        return ENDS
    if word.kind == NUMBER:
        return after_number(gap, rules)
    if word_shape == INITIAL:
        return after_capital(gap, rules)
    if lists & ANY_ABBREVIATION or word_shape == LOWER_CASE_LETTER or word.kind == DOTTED_WORD:
        return after_abbreviation(gap, lists, rules)
    return DOUBTFUL


cdef Verdict after_abbreviation(const Gap *gap, int lists, Rules rules) noexcept:
    cdef const Token *word = gap.stop - 1
    cdef const Token *after = gap.after
    if starts_with(after, LOWER) or is_reference(after) or is_part_of_abbreviation(after, rules):
        return GOES_ON
    if starts_with(after, OPENING_BRACKET) and starts_with(after + 1, LOWER):
        return GOES_ON
    if length(word) == 1 and follows_inner_dot(word) and not lists & FINAL_ABBREVIATION:  # č. j. 7, hl. m. Prahy
        if continues_reference(after, rules) or is_listed(after, REFERENCE, rules) or is_name(after, rules):
            return GOES_ON
    if usually_opens_sentence(after, rules):
        return DOUBTFUL
    if (lists & ANY_ABBREVIATION) == ABBREVIATION or (lists & REFERENCE and continues_reference(after, rules)):
        return GOES_ON
    return DOUBTFUL


cdef bint is_abbreviated_here(const Gap *gap, int lists, Rules rules) noexcept:
    """Whether what follows shows a word to be an abbreviation, though it is not always one, or not listed at all."""
    cdef const Token *word = gap.stop - 1
    cdef const Token *after = gap.after
    if word.kind != WORD or length(word) > LONGEST_GUESSED_ABBREVIATION:
        return False
    if lists & CALENDAR and not lists & REFERENCE and is_plain_noun(word, rules) and starts_with(after, DIGIT):
        return False
    if lists & (REFERENCE | CALENDAR):
        if is_numeral(after) or (starts_with(after, LOWER) and not is_common_word(word, rules)):
            return True
        if shape(after) == INITIAL and starts_with(word, UPPER) and not is_listed(after, OPENER, rules):  # Ex. B
            return True
    if rules.on.ordinals and is_roman(word):  # 3. XI. 1921, sp. zn. II. ÚS
        return starts_with(after, LOWER | DIGIT) or (follows_inner_dot(word) and shape(after) == ALL_CAPITALS)
    if starts_with(after, UPPER):
        return shape(word) == CAPITALISED and (
            is_short_title(word, rules) if has_dot(after) else is_series_of_title(after, rules)
        )
    return shape(word) != ALL_CAPITALS and is_unlisted_abbreviation(gap, rules)


cdef bint is_unlisted_abbreviation(const Gap *gap, Rules rules) noexcept:
    """A short word that is not a common one, before lower case or a number."""
    cdef const Token *word = gap.stop - 1
    cdef const Token *after = gap.after
    if not rules.common_stems or is_common_word(word, rules):
        return False
    if starts_with(after, LOWER):  # a writer who uses capitals would have opened a sentence with one
        if not starts_with(gap.sentence_start, UPPER):
            return False
        return rules.on.many_abbreviations or follows_inner_dot(word) or is_part_of_abbreviation(after, rules)
    if not (starts_with(after, DIGIT) or is_reference(after)):
        return False
    if has_dot(after) and starts_with(after + 2, UPPER) and not follows_inner_dot(word):  # the next item of a list
        return False
    if gap.open_brackets or follows_inner_dot(word) or after.roles.reference_sign:
        return True
    return length(word) <= LONGEST_BEFORE_NUMBER and (starts_with(word, LOWER) or (after + 1).roles.comma)


cdef inline bint continues_reference(const Token *token, Rules rules) noexcept:
    """A number, or the name of a law: ff. BGB, nasl. Obč. zák."""
    if is_numeral(token) or shape(token) == ALL_CAPITALS:
        return True
    return has_dot(token) and is_listed(token, ABBREVIATION, rules)


cdef inline bint is_name(const Token *word, Rules rules) noexcept:
    return rules.common_stems and shape(word) == CAPITALISED and not reads_as_first_word(word, rules)


cdef inline bint is_plain_noun(const Token *word, Rules rules) noexcept:
    """The sea in "la mer. 3 jours", unlike the day in "ouvert : mer. 3 mai"."""
    if not starts_with(word, LOWER):
        return False
    return rules.on.capital_calendar or ((word - 1).kind == WORD and is_common_word(word, rules))


cdef inline bint is_numeral(const Token *token) noexcept:
    """5, § 5, IV, A1, or the letter of an item."""
    if shape(token) == INITIAL and (token + 1).roles.comma:
        return True
    if starts_with(token, DIGIT) or is_reference(token) or shape(token) == LOWER_CASE_LETTER:
        return True
    if starts_with(token, UPPER) and (token.first + 1).classes & DIGIT:
        return True
    return is_roman(token) and (length(token) > 1 or not starts_with(token + 1, LOWER))


cdef inline bint is_reference(const Token *token) noexcept:
    """§, (4), (EU) or [12], or a number that cannot open a sentence: the 2 in "seš. 2, str. 5"."""
    if starts_with(token, OPENING_BRACKET):  # but (4) before a capital numbers a paragraph
        if (token + 1).kind != NUMBER:
            return shape(token + 1) == ALL_CAPITALS and (token + 3).kind == NUMBER
        return not (token.first.code == c"(" and starts_with(token + 3, UPPER))
    if token.kind == NUMBER:
        return (token + 1).roles.comma or (token + 1).kind == EDGE
    return token.roles.reference_sign


cdef inline bint is_part_of_abbreviation(const Token *token, Rules rules) noexcept:
    """A letter or a listed abbreviation with its dot, that does not open a sentence: the V in "i. V. m."."""
    if token.kind != WORD or not has_dot(token):
        return False
    if starts_with(token, LOWER):
        return length(token) == 1 or is_listed(token, ANY_ABBREVIATION | REFERENCE, rules)
    return length(token) == 1 and starts_with(token + 2, LOWER)


cdef bint is_short_title(const Token *first, Rules rules) noexcept:
    """Phys. Rev. Lett. 88, or Cód. Civ. y: short words with capitals and dots, and then a number or lower case."""
    cdef const Token *word = first
    cdef bint next_is_listed = is_listed(first + 2, ANY_ABBREVIATION | REFERENCE | CALENDAR, rules)
    if is_listed(first + 2, REFERENCE | CALENDAR, rules) and length(first + 2) > 1 and not follows_inner_dot(first):
        return False  # in Paris. Fig. 3 shows
    while starts_with(word, UPPER) and has_dot(word) and length(word) <= LONGEST_GUESSED_ABBREVIATION:
        word += 2
        if word - first > 2 * MAX_TITLE_WORDS:
            return False
    if starts_with(word, LOWER):
        return not next_is_listed and length(first + 2) > 1 and not is_common_word(first, rules)
    return word.kind == NUMBER or word.roles.reference_sign or is_series_of_title(word, rules)


cdef inline bint is_series_of_title(const Token *token, Rules rules) noexcept:
    """The B in "Phys. Rev. B 54", after two short words with capitals and dots, of which the first is no "Mr."."""
    if shape(token) not in (INITIAL, ALL_CAPITALS) or (token + 1).kind != NUMBER or not follows_inner_dot(token - 2):
        return False
    return shape(token - 4) == CAPITALISED and not is_listed(token - 4, ABBREVIATION, rules)


cdef inline bint has_footnote(const Gap *gap) noexcept:
    return starts_with(gap.before, RAISED) or gap.before.kind == NUMBER or gap.before.first.code == c"]"


cdef inline bint is_acronym(const Token *word, const Token *after) noexcept:
    """Capitals before a capitalised word are no abbreviation, even if spelt like one: "He has MS. It is mild"."""
    return shape(word) == ALL_CAPITALS and shape(after) == CAPITALISED


cdef inline bint is_full_word(const Token *word, int lists) noexcept:
    """Whether a word that is not listed as an abbreviation is surely none. One with a footnote mark is none."""
    if shape(word) not in (LOWER_CASE, CAPITALISED, ALL_CAPITALS):
        return starts_with(word, RAISED)
    return length(word) > LONGEST_UNLISTED_ABBREVIATION or lists & OPENER or (word.end - 1).classes & RAISED


cdef inline bint is_list_label(const Token *token) noexcept:
    """1., 2.3., A. or b."""
    return shape(token) in (SHORT_NUMBER, COMPOUND_NUMBER, INITIAL, LOWER_CASE_LETTER)
