COMMON_STEM_LETTERS: int

class RoleTable:
    def __init__(self, characters_by_role: dict[str, str]) -> None: ...

class Rules:
    def __init__(
        self, language: str, switches: dict[str, bool], roles: RoleTable, lists: dict[str, set[str]], common_stems: str
    ) -> None:
        """`language` also chooses the sentence model's weights. Every switch must be given; a word list need not be.

        `common_stems` has sorted lines, each with its line end.
        """
