class RoleTable:
    def __init__(self, characters_by_role: dict[str, str]) -> None: ...

class Rules:
    def __init__(self, language: str, switches: dict[str, bool], roles: RoleTable, lists: dict[str, set[str]]) -> None:
        """`language` also chooses the sentence model's weights. Every switch must be given; a word list need not be."""
