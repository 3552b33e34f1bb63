from rpavouk.readers.html._outline import Outline

def shown_paragraphs(outline: Outline) -> list[int]:
    """The numbers of the paragraphs that are neither hidden nor in a dialog. The outline must have its hints."""
