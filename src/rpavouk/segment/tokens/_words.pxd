from rpavouk.segment._characters cimport Position
from rpavouk.segment._paragraph cimport Match
from rpavouk.segment._rules cimport Rules


cdef Match match_word(Position start, Position part_end, Rules rules) noexcept
cdef Position clitic_end(Position start, Rules rules) noexcept
cdef Position placeholder_end(Position start) noexcept
