from rpavouk.segment._characters cimport Position
from rpavouk.segment._rules cimport Rules


cdef Position raised_end(Position start, Rules rules) noexcept
cdef Position with_exponent(Position start, Position end, Rules rules) noexcept
