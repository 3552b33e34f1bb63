from rpavouk.segment._paragraph cimport Token
from rpavouk.segment._rules cimport Rules
from rpavouk.segment.sentences._sentence_model cimport Gap


cdef int footnote_tokens(const Gap *gap, Rules rules) noexcept
