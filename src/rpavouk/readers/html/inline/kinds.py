"""What markup can make of a part of a paragraph."""

from enum import IntEnum, auto


class Kind(IntEnum):
    NOTE = auto()  # a raised link, or a number whose link says that it leads to a note
    RAISED = auto()
    LOWERED = auto()
    BOX = auto()  # it is laid out apart from the words beside it
    LOOSE_BOX = auto()  # it may be
    PICTURE = auto()  # one that may show a letter, right before the text
    SPACED_PICTURE = auto()  # the same, with white space between
