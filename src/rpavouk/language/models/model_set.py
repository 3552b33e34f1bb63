"""The models in use, drawn from one or more tables, each with its prior."""

from collections.abc import Collection, Iterable, Sequence

from rpavouk.errors import InputError
from rpavouk.language import facts
from rpavouk.language.models._scorer import Scorer
from rpavouk.language.models.table import Model, Table
from rpavouk.language.tuning import Tuning


class ModelSet:
    """The models of some tables, or with `among` only those of some languages.

    A later table's model replaces an earlier one's of the same name. Priors are costs in nats.
    """

    def __init__(self, tables: Sequence[Table], among: Iterable[str], tuning: Tuning) -> None:
        known = {model.language for table in tables for model in table.models}
        wanted = {spelling_of(typed, known) for typed in among} or known
        last_table = {model.name: table for table in tables for model in table.models}

        self.languages = sorted(wanted)
        self.column_tables: list[Table] = []  # for each of the scorer's columns
        self.active: dict[int, Model] = {}  # by column
        for table in tables:
            for column, model in enumerate(table.models, len(self.column_tables)):
                if model.language in wanted and last_table[model.name] is table:
                    self.active[column] = model
            self.column_tables += [table] * table.width
        self.scorer = Scorer(tables, self.active)

        # Users train what they expect to meet, so only bundled languages are weighed by their share of the web.
        self.language_priors = dict.fromkeys(self.languages, 0.0)
        for column, model in self.active.items():
            if self.column_tables[column].is_bundle:
                self.language_priors[model.language] = tuning.prior * facts.rarity(model.language)
        # A model's prior is its language's, and its penalty among that language's models.
        self.penalties = {column: tuning.undiacritised * model.undiacritised for column, model in self.active.items()}
        self.priors = {
            column: self.language_priors[model.language] + self.penalties[column]
            for column, model in self.active.items()
        }


def spelling_of(typed: str, languages: Collection[str]) -> str:
    """The code among `languages` that the user means by `CS` or `cs-CZ`."""
    by_lower_case = {language.lower(): language for language in languages}
    if language := by_lower_case.get(typed.lower()) or by_lower_case.get(facts.primary_subtag(typed)):
        return language
    raise InputError(
        f"no model for the language {typed!r}. Codes are ISO 639 (cs, not cz); `rpavouk models list` shows them."
    )
