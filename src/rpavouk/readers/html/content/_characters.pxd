from rpavouk.readers.html.content._features cimport Text


cdef int describe_text(Text *features, str text) except -1
