from rpavouk.segment._rules cimport Rules
from rpavouk.segment.sentences._sentence_model cimport Gap


cdef bint lacks_only_space(const Gap *gap, Rules rules) noexcept
