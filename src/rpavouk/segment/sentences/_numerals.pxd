from rpavouk.segment._paragraph cimport Token
from rpavouk.segment._rules cimport Rules
from rpavouk.segment.sentences._sentence_model cimport Gap, Verdict


cdef Verdict after_number(const Gap *gap, Rules rules) noexcept
cdef bint is_roman(const Token *token) noexcept
