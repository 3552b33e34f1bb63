from libc.stdint cimport uint32_t

cdef enum:
    KNOWN = 1
    LETTER = 2
    DIGIT = 4
    MARK = 8  # belongs to the character before it
    UPPER = 16
    LOWER = 32
    SPACE = 64
    INVISIBLE = 128
    UNSTABLE = 256  # NFC may change it, or what is before it
    UNSPACED = 512  # a letter of a script that puts no spaces between words
    PICTURE = 1024
    STOP = 2048
    SURE_STOP = 4096  # a mark that ends sentences and nothing else
    OPENS = 8192
    CLOSES = 16384
    QUOTE = 32768
    ODD_SPACE = 131072  # any but U+0020
    WORD_START = 65536  # set by the tokeniser, where the dictionary starts a word

cdef uint32_t *class_table() noexcept
cdef uint32_t classify(Py_UCS4 code) except 0
