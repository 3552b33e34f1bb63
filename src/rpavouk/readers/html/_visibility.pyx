"""Whether an element's own attributes hide it. data/visibility.toml lists the classes."""

from libc.stdint cimport uint8_t, uint64_t

from rpavouk.readers.html._markup cimport MAX_DECLARATION, Attribute, is_named, mentions, read_declaration
from rpavouk.readers.html._spans cimport contains, equals, find, hash_of, slot_of, starts_with

from rpavouk.readers.html import definitions

cdef enum:
    OFF_SCREEN = -900  # pixels, or any other unit
    CLASS_SLOTS = 1024
    # What a declaration says, beside the bits of `Element.visibility`
    FLAT = 1 << 16
    CLIPS = 1 << 17
    INVISIBLE = 1 << 18
    ANIMATED = 1 << 19

cdef uint64_t class_names[CLASS_SLOTS]
cdef int class_meanings[CLASS_SLOTS]


cdef int visibility_by_role(const uint8_t *role, const uint8_t *end) noexcept nogil:
    if equals(role, end, "dialog") or equals(role, end, "alertdialog"):
        return DIALOG
    return HIDDEN * equals(role, end, "tooltip")


cdef int visibility_by_attribute(const Attribute *attribute) noexcept nogil:
    cdef bint is_true = equals(attribute.value, attribute.value_end, "true")
    if is_named(attribute, "style"):
        return visibility_by_style(attribute.value, attribute.value_end)
    if is_named(attribute, "hidden"):
        return PANEL if mentions(attribute, "until-found") else HIDDEN
    if is_named(attribute, "aria-hidden"):
        return EYES_ONLY * is_true
    if is_named(attribute, "aria-modal"):
        return DIALOG * is_true
    if is_named(attribute, "aria-labelledby"):
        return PANEL
    if is_named(attribute, "aria-label"):
        return LABELLED
    return TOGGLE * (is_named(attribute, "aria-expanded") or is_named(attribute, "onclick"))


cdef bint are_twins(int one, int other) noexcept nogil:
    """Whether two elements give the same text, one for the eye and one for screen readers."""
    one, other = one & UNSEEN_BITS, other & UNSEEN_BITS
    return (one == EYES_ONLY and other == EARS_ONLY) or (one == EARS_ONLY and other == EYES_ONLY)


cdef int visibility_by_style(const uint8_t *at, const uint8_t *end) noexcept nogil:
    cdef uint8_t declaration[MAX_DECLARATION]
    cdef int said = 0
    while at < end:
        said |= meaning_of(declaration, read_declaration(&at, end, declaration))
    if (said & FLAT and said & CLIPS) or (said & INVISIBLE and not said & ANIMATED):
        said |= HIDDEN
    return said & UNSEEN_BITS | STYLED


cdef int meaning_of(const uint8_t *name, const uint8_t *end) noexcept nogil:
    """Read `name:value`, which has no spaces or capitals. `opacity:0` is passed over, as pages fade their text in."""
    cdef const uint8_t *colon = find(name, end, c":")
    cdef const uint8_t *value = min(colon + 1, end)
    if equals(name, colon, "display"):
        return HIDDEN * equals(value, end, "none")
    if equals(name, colon, "visibility"):
        return INVISIBLE * (equals(value, end, "hidden") or equals(value, end, "collapse"))
    if equals(name, colon, "font-size"):
        return TINY * is_tiny(value, end)
    if equals(name, colon, "overflow"):
        return CLIPS * equals(value, end, "hidden")
    if equals(name, colon, "clip"):
        return HIDDEN * (starts_with(value, end, "rect(0") and not contains(value, end, "auto"))
    if equals(name, colon, "height") or equals(name, colon, "width") or equals(name, colon, "max-height"):
        return FLAT * is_tiny(value, end)
    if starts_with(name, colon, "animation"):
        return ANIMATED
    if equals(name, colon, "text-indent") or is_offset(name, colon):
        return HIDDEN * (number_at(value, end) <= OFF_SCREEN)
    return 0


cdef inline bint is_offset(const uint8_t *name, const uint8_t *end) noexcept nogil:
    if starts_with(name, end, "margin-"):
        name = find(name, end, c"-") + 1
    return equals(name, end, "left") or equals(name, end, "top") or equals(name, end, "right")


cdef inline int number_at(const uint8_t *at, const uint8_t *end) noexcept nogil:
    """The whole part of a negative number, of which the first digits are enough. Anything else gives 0."""
    cdef int number = 0
    if starts_with(at, end, "-"):
        at += 1
        while at < end and c"0" <= at[0] <= c"9" and number > OFF_SCREEN:
            number = 10 * number - (at[0] - c"0")
            at += 1
    return number


cdef inline bint is_tiny(const uint8_t *value, const uint8_t *end) noexcept nogil:
    return equals(value, end, "1px") or (starts_with(value, end, "0") and not starts_with(value, end, "0."))


cdef int visibility_by_class(const uint8_t *at, const uint8_t *end) noexcept nogil:
    cdef const uint8_t *stop
    cdef const uint8_t *start = at
    cdef int said = 0
    while at < end:
        stop = find(at, end, c" ")
        said |= class_meanings[slot_of_class(hash_of(at, stop))]
        at = stop + 1
    # As in `hidden md:block` and `d-none d-md-block`
    if said & HIDDEN and (contains(start, end, ":") or contains(start, end, "-block") or contains(start, end, "-flex")):
        said &= ~HIDDEN
    return said | STYLED


cdef inline int slot_of_class(uint64_t name) noexcept nogil:
    cdef int slot = slot_of(name, CLASS_SLOTS)
    while class_names[slot] and class_names[slot] != name:
        slot = (slot + 1) % CLASS_SLOTS
    return slot


cdef int register_classes() except -1:
    cdef const uint8_t *start
    cdef uint64_t key
    cdef bytes name
    for kind, meaning in {"hidden": HIDDEN, "ears_only": EARS_ONLY, "panel": PANEL}.items():
        for name in definitions.VISIBILITY["classes"][kind].encode().split():
            start = name
            key = hash_of(start, start + len(name))
            class_meanings[slot_of_class(key)] = meaning
            class_names[slot_of_class(key)] = key
    return 0


register_classes()
