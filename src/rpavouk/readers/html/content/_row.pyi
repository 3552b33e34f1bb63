from rpavouk.readers.html.content.features import Features

class Row:
    """One paragraph's features, by name."""

    def __init__(self, features: Features, index: int) -> None: ...
    def __getitem__(self, name: str) -> float: ...
