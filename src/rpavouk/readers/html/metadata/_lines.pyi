from rpavouk.readers.html.metadata.dates import Days

class Date:
    days: Days
    label: int  # Label.PUBLISHED, UPDATED or EVENT, by the words or else by the markup; 0 if there is none
    marks: int

class Line:
    """What the paragraphs from `start` up to `stop` say. That is one, unless a date is spread over several."""

    start: int
    stop: int
    dates: list[Date]  # but for those inside a phrase
    author: str  # the words or the markup call it so
    name: str  # one that stands by itself, with nothing to say whose it is
    has_reading_time: bool
    others: int  # how many words belong to none of these, nor to their labels
    strays: int  # how many of those are not topics either
    open_label: int  # if the line is only a label, which speaks of the next one
