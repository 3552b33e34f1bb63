from rpavouk.readers.html._outline import Outline

def roles_of(outline: Outline) -> str:
    """A `ParagraphRole` for each paragraph."""
