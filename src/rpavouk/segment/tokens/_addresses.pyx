"""Addresses: URLs, e-mail addresses, domains, file names, paths and hashtags.

A function that looks for one returns its end, or NULL if none starts there.
"""

from rpavouk.segment._characters cimport (
    ALPHANUMERIC,
    DIGIT,
    IN_WORD,
    LAST_ASCII,
    LETTER,
    LOWER,
    SPACE,
    UNSPACED,
    UPPER,
    follows_space_or_parenthesis,
    is_spaced_script,
    skip,
)
from rpavouk.segment._rules cimport ENDING, INCLUSIVE_PLURAL, WEB_PREFIX, Roles

cdef enum:
    LONGEST_NAME = 80  # of a domain, or of an e-mail address's first part
    SHORTEST_STEM = 2  # before a listed ending; "a.de" is more likely two abbreviations


cdef Position address_end(Position start, Position word_end, Rules rules) noexcept:
    """An address that starts with the word from `start` to `word_end`."""
    if start.code > LAST_ASCII:
        return NULL
    if word_end.code == c":":
        return url_end(word_end, rules)
    if word_end.code == c"@" or rules.roles(word_end).name_joiner:
        return name_end(start, word_end, rules)
    return NULL


cdef Position url_end(Position colon, Rules rules) noexcept:
    """Any word before :// is a scheme."""
    cdef Position host = colon + 3
    if (colon + 1).code == c"/" and (colon + 2).code == c"/" and host.code != c" ":
        return path_end(host, rules)
    return NULL


cdef Position name_end(Position start, Position word_end, Rules rules) noexcept:
    """An e-mail address, or a domain or file name with any path after it. The longest one counts."""
    cdef Position joint = word_end, limit = start + LONGEST_NAME, end = NULL, label_end
    cdef bint is_email = False
    while joint < limit and is_spaced_script(joint + 1, ALPHANUMERIC):
        if joint.code == c"@" and not is_email:
            is_email, limit = True, joint + LONGEST_NAME
        elif not rules.roles(joint).name_joiner:
            break
        label_end = joint + 1
        while label_end < limit and is_spaced_script(label_end, IN_WORD):
            label_end += 1
        if joint.code == c"@":
            if (joint + 1).classes & LETTER and label_end.code != c"." and not is_inclusive(joint, label_end, rules):
                end = label_end  # root@localhost
        elif joint.code == c".":
            if is_email or is_ending(start, joint, label_end, rules) or rules.lists(start, word_end) & WEB_PREFIX:
                end = label_end
        joint = label_end
    if end and not is_email and starts_path_or_port(end):
        return path_end(end, rules)
    return end


cdef inline bint is_inclusive(Position at_sign, Position end, Rules rules) noexcept:
    """amig@s"""
    return rules.roles(at_sign).inclusive_letter and rules.lists(at_sign + 1, end) & INCLUSIVE_PLURAL


cdef bint is_ending(Position start, Position dot, Position end, Rules rules) noexcept:
    """Whether a listed ending follows the dot: index.html and INDEX.HTML, but not a new sentence, as in "fin.De"."""
    if dot - start < SHORTEST_STEM or not ((dot + 1).classes & LOWER or (dot - 1).classes & UPPER):
        return False
    return (rules.lists(dot, end) & ENDING) != 0


cdef bint starts_path_or_port(Position at) noexcept:
    return at.code == c"/" or (at.code == c":" and (at + 1).classes & DIGIT)


cdef Position path_end(Position start, Rules rules) noexcept:
    """The end of the rest of a URL, without the punctuation and the brackets of the sentence around it."""
    cdef Position at = start, end = start
    cdef const Roles *roles
    cdef int open_brackets = 0
    while may_be_in_url(at, rules):
        roles = rules.roles(at)
        open_brackets += roles.url_opening_bracket - roles.url_closing_bracket
        if open_brackets < 0:
            break
        at += 1
        if not roles.never_last_in_url:
            end = at
    return end


cdef inline bint may_be_in_url(Position at, Rules rules) noexcept:
    if at.classes & SPACE or rules.roles(at).never_in_url:
        return False
    if at.classes & UNSPACED:  # such text follows a URL without a space, so it counts only as a whole name or value
        return (at - 1).classes & UNSPACED or (at - 1).code in (c"/", c"=")
    return at.code <= LAST_ASCII or at.classes & IN_WORD


cdef Position file_path_end(Position start, Rules rules) noexcept:
    """/etc/hosts: a folder that starts in ASCII lower case, and at least one more name."""
    cdef Position folder_end
    if start.code != c"/" or not follows_space_or_parenthesis(start) or not c"a" <= (start + 1).code <= c"z":
        return NULL
    folder_end = skip(start + 1, IN_WORD)
    if folder_end.code == c"/" and (folder_end + 1).classes & LETTER:
        return path_end(start + 1, rules)
    return NULL


cdef Position hashtag_end(Position start, Rules rules) noexcept:
    """#topic or @name. It ends where a spaced script meets an unspaced one."""
    cdef Position first = start + 1, at = first
    if not rules.roles(start).tag_sign or (start - 1).classes & IN_WORD:
        return NULL
    if not (first.classes & LETTER or first.code == c"_"):
        return NULL
    while at.code == c"_" or (at.classes & IN_WORD and (at.classes & UNSPACED) == (first.classes & UNSPACED)):
        at += 1
    return at
