from rpavouk.readers.html.metadata._lines import Line
from rpavouk.readers.html.metadata._survey import Survey

class Surroundings:
    """The lines around an article that may give its date and its author."""

    headline: int
    beside: int  # up to this paragraph, a line is beside the headline
    opening: list[Line]  # around the headline, the nearest first
    closing: list[Line]  # around the end of the running text

    def __init__(self, survey: Survey, headline: int) -> None: ...
    def marked(self) -> list[Line]:
        """The lines anywhere in the article that its markup calls a date of publication or an author."""
    def leads(self) -> list[str]:
        """How the first paragraphs of running text begin, with | for their tags, if they may hold a date."""
