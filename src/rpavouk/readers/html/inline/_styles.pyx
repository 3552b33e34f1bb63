"""How an element's own attributes lay it out."""

from libc.stdint cimport uint8_t

from rpavouk.readers.html._markup cimport (
    MAX_DECLARATION,
    Attribute,
    StartTag,
    is_named,
    read_attribute,
    read_declaration,
)
from rpavouk.readers.html._spans cimport contains, equals, find, starts_with
from rpavouk.readers.html._visibility cimport (
    EARS_ONLY,
    HIDDEN,
    visibility_by_attribute,
    visibility_by_class,
    visibility_by_role,
)

from rpavouk.readers.html.tags import Role

cdef enum:
    SPACED = 1  # it has a margin, padding or a width. No style gives the Role that has this bit.

cdef int RAISED = Role.RAISED, LOWERED = Role.LOWERED, PARTS_CHILDREN = Role.PARTS_CHILDREN
cdef int BLOCK = Role.BLOCK, SEPARATES = Role.SEPARATES
cdef int RAISES_CHILDREN = Role.RAISES_CHILDREN, SEPARATES_CHILDREN = Role.SEPARATES_CHILDREN
cdef int BLOCK_BOX = Role.BLOCK_BOX, BOX = Role.BOX, LOOSE_BOX = Role.LOOSE_BOX


cdef int inline_roles(const StartTag *tag, int own, int parent, bint is_first_child, bint touches_word) noexcept nogil:
    """The roles that an element gains, given its `own` and those of its `parent`."""
    cdef int roles = roles_by_style(tag)
    if own & BLOCK:
        return roles & PARTS_CHILDREN
    if parent & PARTS_CHILDREN or (roles & BLOCK_BOX and parent & (BOX | LOOSE_BOX)):
        roles |= BOX
    if roles & BOX:  # it may well stand in the line, as a floating initial does
        roles &= ~BLOCK_BOX
    if parent & SEPARATES_CHILDREN:
        roles |= SEPARATES
    if parent & RAISES_CHILDREN and not is_first_child:
        roles |= RAISED
    if touches_word and is_hidden(tag):
        roles = roles & ~BLOCK_BOX | LOOSE_BOX
    return roles


cdef inline int roles_by_style(const StartTag *tag) noexcept nogil:
    cdef const uint8_t *at = find(tag.name_end, tag.end, c"y")  # the rarest letter of the attribute's name
    while at < tag.end and not (at - 3 >= tag.name_end and starts_with(at - 3, tag.end, ' style="')):
        at = find(at + 1, tag.end, c"y")
    if at == tag.end:
        return 0
    at = find(at, tag.end, c'"') + 1
    cdef const uint8_t *end = find(at, tag.end, c'"')
    cdef uint8_t declaration[MAX_DECLARATION]
    cdef int said = 0
    while at < end:
        said |= meaning_of(declaration, read_declaration(&at, end, declaration))
    if said & SPACED:
        said |= BOX if said & LOOSE_BOX else LOOSE_BOX
    return said & ~SPACED


cdef int meaning_of(const uint8_t *name, const uint8_t *end) noexcept nogil:
    cdef const uint8_t *colon = find(name, end, c":")
    cdef const uint8_t *value = min(colon + 1, end)
    if equals(name, colon, "display"):
        return meaning_of_display(value, end)
    if equals(name, colon, "float"):
        return BOX * (equals(value, end, "left") or equals(value, end, "right"))
    if equals(name, colon, "position"):
        return BOX * (equals(value, end, "absolute") or equals(value, end, "fixed"))
    if equals(name, colon, "vertical-align") or equals(name, colon, "font-variant-position"):
        return RAISED * equals(value, end, "super") | LOWERED * equals(value, end, "sub")
    if equals(name, colon, "width") or equals(name, colon, "min-width") or is_side_space(name, colon):
        return SPACED * has_size(value, end)
    return 0


cdef inline int meaning_of_display(const uint8_t *value, const uint8_t *end) noexcept nogil:
    cdef int roles = PARTS_CHILDREN * (contains(value, end, "flex") or contains(value, end, "grid"))
    if starts_with(value, end, "inline-"):
        return roles | LOOSE_BOX
    if roles or starts_with(value, end, "table") or equals(value, end, "flow-root"):
        return roles | BLOCK_BOX
    return BLOCK_BOX * (equals(value, end, "block") or equals(value, end, "list-item") or contains(value, end, "-box"))


cdef inline bint is_side_space(const uint8_t *name, const uint8_t *end) noexcept nogil:
    if not (starts_with(name, end, "margin") or starts_with(name, end, "padding")):
        return False
    return not (contains(name, end, "-top") or contains(name, end, "-bottom"))


cdef inline bint has_size(const uint8_t *at, const uint8_t *end) noexcept nogil:
    while at < end and not c"1" <= at[0] <= c"9" and at[0] != c"-":
        at += 1
    return at < end and at[0] != c"-"


cdef bint is_hidden(const StartTag *tag) noexcept nogil:
    """From the eye, as a tooltip or a note for screen readers is."""
    cdef const uint8_t *at = tag.name_end
    cdef Attribute attribute
    cdef int visibility = 0
    while at < tag.end:
        at = read_attribute(at, tag.end, &attribute)
        if is_named(&attribute, "class"):
            visibility |= visibility_by_class(attribute.value, attribute.value_end)
        elif is_named(&attribute, "role"):
            visibility |= visibility_by_role(attribute.value, attribute.value_end)
        else:
            visibility |= visibility_by_attribute(&attribute)
    return visibility & (HIDDEN | EARS_ONLY) != 0
