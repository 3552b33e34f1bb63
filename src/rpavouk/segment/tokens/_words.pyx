"""Words, and where a hyphen, an apostrophe or another character joins two parts into one."""

from rpavouk.segment._characters cimport (
    ALPHANUMERIC, APOSTROPHE, DIGIT, IN_WORD, LETTER, LOWER, MARK, UPPER, is_spaced_script, skip
)
from rpavouk.segment.tokens._inclusive cimport inclusive_end
from rpavouk.segment.tokens._numbers cimport number_end
from rpavouk.segment._paragraph cimport DOTTED_WORD, NUMBER, WORD, Kind
from rpavouk.segment._rules cimport CLITIC, LINKING_CLITIC, PREFIX, SUFFIX, WHOLE, Roles

cdef enum:
    LONGEST_ELIDED = 2  # l', qu'; longer ones are listed as prefixes
    LONGEST_COLON_SUFFIX = 4  # EU:ssa
    LONGEST_AMPERSAND_NAME = 5  # AT&T
    LONGEST_DOTTED_PART = 2  # Ph.D
    MAX_DOTTED_PARTS = 8

# A character between two parts, which may join them.
cdef struct Joint:
    Position word_start
    Position part_start  # of the part before it
    Position at
    Position end  # of the part after it


cdef Match match_word(Position start, Position part_end, Rules rules) noexcept:
    """The word or number whose first run of letters and digits is from `start` to `part_end`."""
    cdef Position end
    if start.classes & DIGIT:
        end = number_end(start, rules)
        part_end = skip(end, IN_WORD)
        if part_end == end:
            return join_parts(start, end, NUMBER, rules)
        if is_unit(end, part_end, rules):
            return Match(end, NUMBER)
    elif part_end.code == c"." and rules.on.dotted_words:
        end = dotted_word_end(start)
        if end:
            return Match(end, DOTTED_WORD)
    return join_parts(start, part_end, WORD, rules)


cdef bint is_unit(Position start, Position end, Rules rules) noexcept:
    """Whether what follows a number is split off it: 5|kg, but 5th."""
    return rules.on.split_units and skip(start, LETTER) == end and not rules.lists(start, end) & SUFFIX


cdef Position dotted_word_end(Position start) noexcept:
    """The end of U.S or z.B, before any last dot; or NULL."""
    cdef Position part = start, part_end, end = NULL
    cdef int parts = 0, short_parts = 0
    while parts < MAX_DOTTED_PARTS:
        part_end = skip(part, LETTER | MARK)
        if not is_dotted_part(part, part_end):
            break
        parts += 1
        short_parts += part_end - part < LONGEST_DOTTED_PART
        end, part = part_end, part_end + 1
        if part_end.code != c".":
            break
    # Two longer parts are more likely two words: "so.It."
    return end if parts > 2 or (parts == 2 and short_parts) else NULL


cdef inline bint is_dotted_part(Position start, Position end) noexcept:
    """One or two letters before a dot, or a last single one."""
    if end.code == c".":
        return 0 < end - start <= LONGEST_DOTTED_PART
    return end - start == 1 and not end.classes & (DIGIT | APOSTROPHE)


cdef inline Match join_parts(Position start, Position part_end, Kind kind, Rules rules) noexcept:
    """Add to a first part, which is of `kind`, all the parts that are joined to it."""
    cdef Joint joint = Joint(word_start=start, part_start=start, at=part_end, end=NULL)
    while joint.at.code != c" ":
        if rules.roles(joint.at).inclusive_sign:
            joint.end = inclusive_end(joint.part_start, joint.at, rules)
            if joint.end:
                joint.at = joint.end
                continue
        if not is_spaced_script(joint.at + 1, ALPHANUMERIC):
            break
        joint.end = skip(joint.at + 1, IN_WORD)
        if not joins(&joint, kind, rules):
            break
        if rules.on.elision and is_elision(&joint, rules):
            return Match(joint.at + 1, kind)
        joint.part_start, joint.at, kind = joint.at + 1, joint.end, WORD
    if rules.on.elision and is_loose_elision(start, joint.at):
        return Match(joint.at + 1, kind)
    return Match(joint.at, kind)


cdef bint joins(const Joint *joint, Kind kind, Rules rules) noexcept:
    """Whether the character belongs to the word, which so far is of `kind`."""
    cdef Position at = joint.at
    cdef const Roles *roles = rules.roles(at)
    cdef Py_ssize_t length_after = joint.end - (at + 1)
    if is_apostrophe(at, rules):
        return (at + 1).classes & LETTER and not rules.on.split_apostrophes
    if roles.hyphen:
        return hyphen_joins(joint, kind, rules)
    if at.code == c":":
        return rules.on.colon_suffixes and (at + 1).classes & LOWER and length_after <= LONGEST_COLON_SUFFIX
    if at.code == c"&":
        return (at - 1).classes & (at + 1).classes & UPPER and joint.end - joint.word_start <= LONGEST_AMPERSAND_NAME
    if at.code == c'"':
        return rules.roles(at - 1).acronym_letter and length_after == 1
    if roles.middle_dot:  # col·lecció, acteur·rice
        return (at - 1).classes & (at + 1).classes & (LOWER | UPPER)
    return roles.word_joiner


cdef inline bint is_apostrophe(Position at, Rules rules) noexcept:
    return at.classes & APOSTROPHE or rules.roles(at).false_apostrophe


cdef bint is_elision(const Joint *joint, Rules rules) noexcept:
    """Whether the word ends with this apostrophe: l'|eau and jusqu'|ici, but aujourd'hui."""
    cdef Position start = joint.word_start
    if not is_apostrophe(joint.at, rules) or joint.part_start != start or rules.lists(start, joint.end) & WHOLE:
        return False
    return joint.at - start <= LONGEST_ELIDED or rules.lists(start, joint.at + 1) & PREFIX


cdef inline bint is_loose_elision(Position start, Position end) noexcept:
    """Whether a short word keeps an apostrophe that no letter follows: l'|«eau», but not in the quotation 'le'."""
    return end.classes & APOSTROPHE and end - start <= LONGEST_ELIDED and (start - 1).code != end.code


cdef bint hyphen_joins(const Joint *joint, Kind kind, Rules rules) noexcept:
    cdef Position hyphen = joint.at
    if rules.lists(joint.word_start, joint.end) & WHOLE:
        return True
    if starts_clitics(hyphen, joint.end, rules):
        return False
    if kind == NUMBER and (hyphen - 1).classes & (hyphen + 1).classes & DIGIT:  # a range, which number_end left out
        return False
    return not rules.on.split_hyphens or rules.lists(joint.part_start, hyphen + 1) & PREFIX


cdef bint starts_clitics(Position hyphen, Position end, Rules rules) noexcept:
    """Whether a clitic follows that is last or before another: dis|-le and dis|-le|-moi, but Aix-la-Chapelle."""
    if not rules.lists(hyphen, end) & CLITIC:
        return False
    return end.code != c"-" or rules.lists(end, skip(end + 1, IN_WORD)) & CLITIC


cdef Position clitic_end(Position start, Rules rules) noexcept:
    """The end of the clitic whose hyphen is at `start`, or NULL."""
    cdef Position end
    cdef int lists
    if start.code != c"-" or not (start - 1).classes & (start + 1).classes & LETTER:
        return NULL
    end = skip(start + 1, IN_WORD)
    lists = rules.lists(start, end)
    if not lists & CLITIC:
        return NULL
    if lists & LINKING_CLITIC and (start + 1).classes & LOWER and end.code == c"-":
        return skip(end + 1, IN_WORD)
    return end


cdef Position placeholder_end(Position start) noexcept:
    """The end of a name such as __init__, which is also the form of masked personal data; or NULL."""
    cdef Position name = start + 2, name_end
    if not is_double_underscore(start):
        return NULL
    name_end = skip(name, IN_WORD)
    return name_end + 2 if name_end > name and is_double_underscore(name_end) else NULL


cdef inline bint is_double_underscore(Position at) noexcept:
    return at.code == c"_" and (at + 1).code == c"_"
