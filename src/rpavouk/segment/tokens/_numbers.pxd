from rpavouk.segment._characters cimport Position
from rpavouk.segment._rules cimport Rules


cdef Position number_end(Position start, Rules rules) noexcept
