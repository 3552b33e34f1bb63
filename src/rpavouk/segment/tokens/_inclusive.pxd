from rpavouk.segment._characters cimport Position
from rpavouk.segment._rules cimport Rules


cdef Position inclusive_end(Position start, Position sign, Rules rules) noexcept
