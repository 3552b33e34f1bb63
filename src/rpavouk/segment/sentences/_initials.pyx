"""A dot after a single capital: the initial in "J. Novák", or the last word in "vitamin C. Doctors"."""

from rpavouk.segment._characters cimport LOWER, UPPER
from rpavouk.segment._paragraph cimport NUMBER, WORD, Token
from rpavouk.segment._rules cimport LABEL_NOUN, NAME_ENDING, NAME_PARTICLE, REFERENCE
from rpavouk.segment.sentences._sentence_model cimport DOUBTFUL, ENDS, GOES_ON
from rpavouk.segment.sentences._shapes cimport (
    CAPITALISED,
    INITIAL,
    SHORT_NUMBER,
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
    LONGEST_INFLECTION = 2  # letters after a label noun
    SHORTEST_LABEL_NOUN = 3
    LONGEST_FUNCTION_WORD = 3
    LONGEST_NAME_ENDING = 4
    LONGEST_USUAL_SURNAME = 7
    LONGEST_MEASURE = 3  # characters; a longer number may be a year


cdef Verdict after_capital(const Gap *gap, Rules rules) noexcept:
    cdef const Token *letter = gap.stop - 1
    cdef const Token *after = gap.after
    cdef bint opens = usually_opens_sentence(after, rules), is_label
    if not after.spaced or not starts_with(after, UPPER) or has_dot(after):
        return DOUBTFUL if opens else GOES_ON
    if (letter - 1).roles.degree_sign:
        return ENDS
    is_label = is_label_noun(letter - 1, rules)
    if not opens and has_name_ending(after, rules):
        return ENDS if is_label and letter.roles.label_letter and reads_as_first_word(after, rules) else GOES_ON
    if is_label and (letter.roles.label_letter or rules.on.capital_nouns):
        return ENDS
    if (is_label or is_numbered(letter, rules) or ends_series(letter)) and reads_as_first_word(after, rules):
        return ENDS
    if is_listed(after, NAME_PARTICLE, rules) and shape(after + 1) == CAPITALISED and not rules.on.capital_nouns:
        return GOES_ON
    if stands_between_clauses(letter, after) and (opens or may_be_label(letter) and reads_as_first_word(after, rules)):
        return ENDS
    return DOUBTFUL if opens else GOES_ON


cdef inline bint is_numbered(const Token *letter, Rules rules) noexcept:
    """3. A, příl. B or 230 V"""
    cdef const Token *lead = letter - 2
    if not follows_inner_dot(letter):
        return (letter - 1).kind == NUMBER and length(letter - 1) <= LONGEST_MEASURE
    if shape(lead) == SHORT_NUMBER:
        return rules.on.ordinals
    return length(lead) > 1 and is_listed(lead, REFERENCE, rules)


cdef inline bint ends_series(const Token *letter) noexcept:
    """A and D, or A, B"""
    return shape(letter - 2) == INITIAL and (starts_with(letter - 1, LOWER) or (letter - 1).roles.comma)


cdef inline bint stands_between_clauses(const Token *letter, const Token *after) noexcept:
    """An initial often follows a first name, a title or a comma, and punctuation often follows the surname."""
    return (letter - 1).kind == WORD and starts_with(letter - 1, LOWER) and (after + 1).kind in (WORD, NUMBER)


cdef inline bint may_be_label(const Token *letter) noexcept:
    """A short word before it is mostly a preposition, as before a name, so the next word must then be a long one."""
    return letter.roles.label_letter and (
        length(letter - 1) > LONGEST_FUNCTION_WORD or length(letter + 2) > LONGEST_USUAL_SURNAME
    )


cdef bint is_label_noun(const Token *noun, Rules rules) noexcept:
    """Whether the word is one of the label nouns, perhaps inflected."""
    cdef int cut
    for cut in range(min(<Py_ssize_t>LONGEST_INFLECTION, length(noun) - SHORTEST_LABEL_NOUN) + 1):
        if rules.lists(noun.first, noun.end - cut) & LABEL_NOUN:
            return True
    return False


cdef bint has_name_ending(const Token *word, Rules rules) noexcept:
    cdef int letters
    for letters in range(1, min(<Py_ssize_t>LONGEST_NAME_ENDING, length(word) - 1) + 1):
        if rules.lists(word.end - letters, word.end) & NAME_ENDING:
            return True
    return False
