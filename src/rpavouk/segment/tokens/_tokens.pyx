"""The tokeniser: at each position it tries the kinds of token in order, and takes the first that matches."""

from rpavouk.segment.tokens._addresses cimport address_end, file_path_end, hashtag_end
from rpavouk.segment._characters cimport (
    ALPHANUMERIC,
    DIGIT,
    EMOJI,
    IN_WORD,
    MARK,
    RAISED,
    SPACE,
    UNSPACED,
    UPPER,
    WORD_START,
    Position,
    follows_space_or_parenthesis,
    skip,
    skip_repeats,
)
from rpavouk.segment.tokens._dictionary cimport mark_word_starts
from rpavouk.segment.tokens._emoticons cimport emoji_end, emoticon_end, is_spelt_emoticon
from rpavouk.segment.tokens._numbers cimport number_end
from rpavouk.segment._paragraph cimport ADDRESS, EMOTICON, NUMBER, PUNCTUATION, WORD, Match, Token
from rpavouk.segment._rules cimport Rules
from rpavouk.segment.tokens._superscripts cimport raised_end, with_exponent
from rpavouk.segment.tokens._words cimport clitic_end, match_word, placeholder_end

cdef enum:
    MAX_TOKEN_CHARACTERS = 800  # CWB cuts a token at 4,095 bytes, and a character may take five when it is escaped


cdef int find_tokens(Paragraph paragraph) except -1:
    """Fill the paragraph's tokens. Each follows the rules of the run in which it starts."""
    cdef Position at = paragraph.characters, run_end
    cdef Token *token = paragraph.tokens
    cdef Rules rules
    cdef Match match
    cdef int run
    if paragraph.classes & UNSPACED:
        mark_word_starts(paragraph)
    for run in range(len(paragraph.run_rules)):
        rules, run_end = paragraph.rules_of(run), end_of_run(paragraph, run)
        while at < run_end:
            if at.classes & SPACE:
                at += 1
                continue
            if at.classes & ALPHANUMERIC:
                match = match_alphanumeric(at, rules)
            else:
                match = match_symbol(at, rules)
            if match.end.classes & (MARK | RAISED):
                match.end = with_exponent(at, skip(match.end, MARK), rules)
            token = add_token(token, at, match, run, rules)
            at = match.end
    paragraph.end_tokens(token)
    return 0


cdef inline Position end_of_run(Paragraph paragraph, int run) except NULL:
    cdef Py_ssize_t size = paragraph.end - paragraph.characters, next_start = size
    if run + 1 < len(paragraph.run_starts):
        next_start = paragraph.run_starts[run + 1]
    return paragraph.characters + max(0, min(next_start, size))


cdef inline Token *add_token(Token *token, Position start, Match match, int run, Rules rules) noexcept:
    """Write a match at `token`, in pieces if it is too long. Return the place for the next token."""
    cdef Position cut
    while match.end - start > MAX_TOKEN_CHARACTERS:
        # A number may hold spaces, but no token may start or end with one.
        cut = start + MAX_TOKEN_CHARACTERS
        if (cut - 1).code == c" ":
            cut -= 1
        fill_token(token, start, Match(cut, match.kind), run, rules)
        token, start = token + 1, cut + 1 if cut.code == c" " else cut
    fill_token(token, start, match, run, rules)
    return token + 1


cdef inline void fill_token(Token *token, Position start, Match match, int run, Rules rules) noexcept:
    token.first, token.end, token.kind = start, match.end, match.kind
    token.roles, token.run = rules.roles(start), run
    token.spaced, token.ends_sentence = start != (token - 1).end, False


cdef inline Match match_alphanumeric(Position start, Rules rules) noexcept:
    cdef Position part_end, end
    if start.classes & UNSPACED:
        return Match(dictionary_word_end(start), WORD)
    part_end = skip(start + 1, IN_WORD)
    if (part_end - 1).classes & UPPER and is_spelt_emoticon(start, part_end, rules):
        return Match(part_end, EMOTICON)
    if part_end.code == c" " and not start.classes & DIGIT:  # most words
        return Match(part_end, WORD)
    end = address_end(start, part_end, rules)
    if end:
        return Match(end, ADDRESS)
    return match_word(start, part_end, rules)


cdef inline Position dictionary_word_end(Position start) noexcept:
    cdef Position at = start + 1
    while at.classes & MARK or (at.classes & UNSPACED and not at.classes & WORD_START):
        at += 1
    return at


cdef Match match_symbol(Position start, Rules rules) noexcept:
    cdef Position end
    if start.classes & EMOJI:
        return Match(emoji_end(start, rules), EMOTICON)
    if start.classes & RAISED:
        return Match(raised_end(start, rules), PUNCTUATION)
    if end := hashtag_end(start, rules):
        return Match(end, ADDRESS)
    if end := file_path_end(start, rules):
        return Match(end, ADDRESS)
    if end := placeholder_end(start):
        return Match(end, WORD)
    if end := emoticon_end(start, rules):
        return Match(end, EMOTICON)
    if end := clitic_end(start, rules):
        return Match(end, WORD)
    if is_sign(start, rules):
        return Match(number_end(start + 1, rules), NUMBER)
    return Match(punctuation_end(start, rules), PUNCTUATION)


cdef inline bint is_sign(Position at, Rules rules) noexcept:
    return rules.on.signs and rules.roles(at).sign and (at + 1).classes & DIGIT and follows_space_or_parenthesis(at)


cdef inline Position punctuation_end(Position start, Rules rules) noexcept:
    cdef Position at = start + 1
    if rules.on.group_stops and rules.roles(start).grouping_stop:
        while rules.roles(at).grouping_stop:
            at += 1
        return at
    if rules.roles(start).repeating or (start.code == c"." and rules.on.group_dots):
        return skip_repeats(start)
    return at
