"""Question and exclamation marks inside a sentence, above all in direct speech."""

from rpavouk.segment._characters cimport CLOSING_BRACKET, LOWER, QUOTE, UPPER
from rpavouk.segment._paragraph cimport EDGE, Token
from rpavouk.segment._rules cimport OPENER, SPEECH_VERB
from rpavouk.segment.sentences._sentence_model cimport DOUBTFUL, ENDS, GOES_ON
from rpavouk.segment.sentences._shapes cimport (
    ANY_DASH, CAPITALISED, has_dot, is_common_word, is_listed, is_stop, length, shape, starts_with
)

cdef enum:
    MAX_NAME_WORDS = 3
    MAX_TAG_TOKENS = 8  # after the verb, in which a colon is looked for


cdef Verdict after_exclamation(const Gap *gap, Rules rules) noexcept:
    """The stop is anything but a single dot."""
    cdef bint is_closed = starts_with(gap.before, QUOTE | CLOSING_BRACKET), has_dash = shape(gap.after) == ANY_DASH
    cdef const Token *next = gap.after + has_dash
    if starts_with(next, LOWER):
        return GOES_ON if is_closed or has_dash else DOUBTFUL
    if has_dash and is_listed(next, SPEECH_VERB, rules) and not leads_to_more_speech(next, rules):
        return GOES_ON
    if not starts_with(gap.before, QUOTE) or not starts_with(next, UPPER):
        return DOUBTFUL
    if is_speech_tag(next, rules):
        return GOES_ON
    return ENDS if shape(next) == CAPITALISED and is_plain_opener(next, rules) else DOUBTFUL


cdef bint is_speech_tag(const Token *first, Rules rules) noexcept:
    """Mary asked, Mrs. Hill softly said; or a verb that was given a capital: Zeptala se Marie."""
    cdef const Token *verb = first
    cdef int words = 0
    if length(first) > 1 and is_plain_opener(first, rules) and not is_listed(first, SPEECH_VERB, rules):
        return False  # He, Nobody, Then: in a tag these would be in lower case
    while starts_with(verb, UPPER) and words < MAX_NAME_WORDS and not is_listed(verb, SPEECH_VERB, rules):
        verb += 2 if has_dot(verb) else 1
        words += 1
    if starts_with(verb, LOWER) and not is_listed(verb, SPEECH_VERB, rules):  # an adverb, or a clitic
        verb += 1
    return is_listed(verb, SPEECH_VERB, rules) and not leads_to_more_speech(verb, rules)


cdef bint leads_to_more_speech(const Token *verb, Rules rules) noexcept:
    """Petr se zeptal: „Proč?“ Where a tag starts with its verb, a comma too shows a sentence of its own."""
    cdef const Token *token = verb + 1
    while token.kind != EDGE and not is_stop(token) and token - verb <= MAX_TAG_TOKENS:
        if token.first.code == c":" or (token.roles.comma and not rules.on.subject_first_tags):
            return True
        token += 1
    return False


cdef inline bint is_plain_opener(const Token *token, Rules rules) noexcept:
    """The learnt openers include some names."""
    return is_listed(token, OPENER, rules) and is_common_word(token, rules) and not has_dot(token)
