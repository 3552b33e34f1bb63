"""A dot without a space after it: between two sentences, as in "doma.Potom", or in a name such as java.util.List."""

from rpavouk.segment._characters cimport DIGIT, LOWER, UPPER, Position, skip
from rpavouk.segment._paragraph cimport NUMBER, WORD, Token
from rpavouk.segment._rules cimport ANY_ABBREVIATION, ENDING, REFERENCE
from rpavouk.segment.sentences._shapes cimport (
    LONG_NUMBER, is_common_word, is_listed, is_stop, length, reads_as_first_word, shape, starts_with,
    usually_opens_sentence
)

cdef enum:
    LONGEST_MODULE_NAME = 6  # a longer rare word before the dot is taken for prose: fmt.Printf is code


cdef bint lacks_only_space(const Gap *gap, Rules rules) noexcept:
    """Whether the dot parts two sentences."""
    cdef const Token *word = gap.stop - 1
    cdef const Token *after = gap.after
    if not (word.spaced or word == gap.sentence_start or (word - 1).roles.comma) or not is_spelt_as_prose(after):
        return False
    if word.kind == NUMBER:  # but 3.Oktober
        if shape(word) == LONG_NUMBER:
            return length(after) > 1 and reads_as_first_word(after, rules)
        return length(after) > 1 and usually_opens_sentence(after, rules)
    if word.kind != WORD or length(word) == 1 or is_listed(word, ANY_ABBREVIATION | REFERENCE, rules):
        return False
    if usually_opens_sentence(after, rules):
        return True
    if length(after) == 1 or rules.lists(gap.stop.first, after.end) & ENDING:  # Seznam.Cz
        return False
    if not gap.sentence_start.spaced:  # the sentence before it lacked its space too
        return True
    if word == gap.sentence_start:
        return starts_with(word, UPPER) and is_common_word(word, rules) and is_common_word(after, rules)
    if starts_with(word, UPPER) and not rules.on.capital_nouns:  # System.Console
        return is_common_word(after, rules) and not is_common_word(word, rules)
    if is_common_word(after, rules) or is_common_word(word, rules):
        return True
    return starts_with(after + 1, LOWER) and length(word) > LONGEST_MODULE_NAME


cdef bint is_spelt_as_prose(const Token *word) noexcept:
    """One capital, and then a space or punctuation: not CharField, Open( or Size.message."""
    cdef Position rest = skip(word.first + 1, LOWER)
    if not starts_with(word, UPPER) or (rest < word.end and (rest.classes & (UPPER | DIGIT) or rest.code == c"_")):
        return False
    return (word + 1).spaced or (word + 1).roles.comma or (is_stop(word + 1) and not starts_with(word + 2, LOWER))
