from rpavouk.readers.html.metadata._survey cimport Survey


cpdef list pieces_of(Survey survey, int at, int headline)
