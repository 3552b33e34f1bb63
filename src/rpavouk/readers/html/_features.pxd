# The features of the main-content model. A paragraph's row is a `Paragraph`, a float for each kind of hint in
# data/hints.toml, and a `Context`. The first trees see the row up to the context, and the second trees see all of it.
#
# These structs are the only list of features: a field's place is its column, and its path is its name, as in
# `text.commas` or `groups.0.link_density`. To add a feature, add a float here, set it in _features.pyx and refit.
#
# length     characters, with a wide one counting for several
# prose      the part of a length that looks like running text (data/features.toml defines both)
# content    a length times its first rating
# group      an element around the paragraph that holds other paragraphs too; each next group holds more of them
# same path  the paragraphs whose blocks have the same tags and first classes all the way from the root

cdef enum:
    GROUPS = 4

# The values of `text.ending`
cdef enum:
    ENDS_CUT_OFF = -1
    ENDS_PLAINLY = 0
    ENDS_QUESTION = 1
    ENDS_COLON = 2
    ENDS_SENTENCE = 3

cdef struct Text:
    float length
    float letter_share
    float capitals_per_word
    float digit_share
    float commas
    float stops
    float separators_per_word
    float comma_density  # commas over length
    float ending
    float has_copyright

cdef struct Markup:
    float link_density  # the share of the text that is in links
    float emphasis_density
    float code_density
    float links
    float line_breaks
    float tag  # the number of the block that holds the text

cdef struct SamePath:
    float paragraphs
    float mean_length
    float prose_share  # of the page's prose

cdef struct Group:
    float paragraphs
    float mean_length
    float link_density
    float prose_share  # of the page's prose
    float prose_density  # its prose over its length
    float images_per_paragraph
    float fields_per_paragraph

cdef struct Place:
    float position  # the share of the page's paragraphs that come before
    float prose_before  # as a share of the page's prose
    float since_h1  # in paragraphs; -1 before the first
    float since_headline  # likewise, since a paragraph that repeats the title
    float prose_after

# All 0 where there is no such paragraph.
cdef struct Neighbour:
    float length
    float link_density
    float tag

cdef struct Paragraph:
    Text text
    Markup markup
    float occurrences  # of the same text on the page
    float title_share  # how much of the title the text makes up, if the title contains it
    SamePath same_path
    float page_prose
    Group groups[GROUPS]
    Place place
    float page_link_density
    Neighbour previous
    Neighbour next

cdef struct RatedGroup:
    float content_density  # its content over its length
    float content_share  # of the page's content
    float mean_rating

# The paragraphs within the window on one side.
cdef struct Side:
    float adjacent_rating
    float second_rating  # two paragraphs away
    float best_near_rating
    float content_density
    float content_share  # of the page's content
    float distance_to_sure  # to the nearest paragraph that is surely content; one past the window if there is none
    float kinship_with_sure  # higher the smaller the group that it shares with that paragraph; 0 if it shares none

# What the ratings of the first trees say.
cdef struct Context:
    float rating
    float relative_rating  # over the page's best
    float page_content
    float content_before  # as a share of the page's content
    float content_after
    float same_path_content_density
    float same_path_content_share
    float page_content_density
    RatedGroup groups[GROUPS]
    Side before
    Side after
