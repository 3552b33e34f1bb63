from rpavouk.segment._characters cimport Position
from rpavouk.segment._rules cimport Rules


cdef Position emoji_end(Position start, Rules rules) noexcept
cdef Position emoticon_end(Position start, Rules rules) noexcept
cdef bint is_spelt_emoticon(Position start, Position end, Rules rules) noexcept
