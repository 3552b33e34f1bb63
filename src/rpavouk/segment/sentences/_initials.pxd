from rpavouk.segment._rules cimport Rules
from rpavouk.segment.sentences._sentence_model cimport Gap, Verdict


cdef Verdict after_capital(const Gap *gap, Rules rules) noexcept
