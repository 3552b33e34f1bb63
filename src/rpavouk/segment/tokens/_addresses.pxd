from rpavouk.segment._characters cimport Position
from rpavouk.segment._rules cimport Rules


cdef Position address_end(Position start, Position word_end, Rules rules) noexcept
cdef Position file_path_end(Position start, Rules rules) noexcept
cdef Position hashtag_end(Position start, Rules rules) noexcept
