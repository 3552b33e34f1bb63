from rpavouk.segment._paragraph cimport Paragraph
from rpavouk.segment.sentences._sentence_model cimport SentenceModel


cdef int find_sentence_ends(Paragraph paragraph, SentenceModel model) except -1
