"""The recogniser: a set of models, and the questions that can be put to it."""

import functools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from rpavouk.document import Runs
from rpavouk.errors import InputError
from rpavouk.language import facts
from rpavouk.language.encoding.detector import Encodings
from rpavouk.language.identify import letters
from rpavouk.language.identify._passages import Judge
from rpavouk.language.identify.runs import RunFinder
from rpavouk.language.models import Scorer
from rpavouk.language.models.table import Model, Table, open_table
from rpavouk.language.tuning import TUNING, Tuning

BUNDLE = facts.DATA / "models.bin"
ENOUGH_WORDS = 12  # in running text, for "unknown" to mean more than "too little to tell"
COMMON_WORD_COST = 7.0  # nats: about one word in a thousand
_INACTIVE = 2000.0


class Recognition(NamedTuple):
    language: str | None  # None: unknown
    closest: str
    confidence: float  # the probability that the text is in `closest`
    enough_text: bool
    shares: dict[str, float]  # of the text, by known language
    paragraphs: list[str | None]


class Recogniser:
    def __init__(
        self,
        tables: Sequence[Table],
        among: Iterable[str] = (),
        *,
        description: str = "",
        fingerprint: str = "",
        tuning: Tuning = TUNING,
    ) -> None:
        """A later table's model replaces an earlier one's of the same name."""
        self.description, self.fingerprint, self._tuning = description, fingerprint, tuning
        slots = [(t, model) for t in tables for model in [*t.models, *[None] * (t.width - len(t.models))]]
        owners = {model.name: table for table, model in slots if model}
        wanted = _spelt_as_known(among, {model.language for _, model in slots if model})
        active = {n: m for n, (t, m) in enumerate(slots) if m and owners[m.name] is t and m.language in wanted}
        self.models: list[Model] = [model for model in active.values() if not model.undiacritised]
        self.languages = sorted(wanted)
        self._numbers = {language: number for number, language in enumerate(self.languages)}
        self._names: list[str | None] = [*self.languages, None]
        self._first_models = {model.language: number for number, model in reversed(active.items())}
        counts = Counter(model.language for model in self.models)
        self._alphabets = {m.language: m.letters for m in self.models if m.letters and counts[m.language] == 1}

        # Users train what they expect to meet, so only bundled languages are weighed by their share of the web.
        bundled = {model.language for number, model in active.items() if slots[number][0].fingerprint}
        priors = [tuning.prior * facts.rarity(language) * (language in bundled) for language in self.languages]
        self._scorer = Scorer(tables, active)
        self._judge = Judge(
            self._scorer,
            [self._numbers[active[n].language] if n in active else -1 for n in range(len(slots))],
            [tuning.undiacritised * active[n].undiacritised if n in active else _INACTIVE for n in range(len(slots))],
            [tuning.trigram_limit if table.of_bytes else tuning.word_limit for table, _ in slots],
            priors,
            [
                tuning.english_paragraph if language == "en" else tuning.foreign_paragraph + 2 * prior
                for language, prior in zip(self.languages, priors, strict=True)
            ],
            tuning,
        )
        self._weighed = [
            (number, model, priors[self._numbers[model.language]] + tuning.undiacritised * model.undiacritised)
            for number, model in active.items()
        ]
        self.encodings = Encodings(self._scorer, self._weighed, lambda t: bool(self.identify([t]).language), tuning)

    @classmethod
    def load(cls, folder: Path | None = None, among: Iterable[str] = ()) -> "Recogniser":
        """The models of a folder, or the bundled ones; with `among`, only those languages'."""
        if folder is None:
            table = open_table(BUNDLE)
            description = f"bundled ({len({model.language for model in table.models})} languages)"
            return cls([table], among, description=description, fingerprint=table.fingerprint)
        from rpavouk.language.models.folder import open_folder

        own = open_folder(folder)
        names = sorted({model.language for table in own.tables for model in table.models})
        listed = " ".join(names) if len(names) <= 20 else f"{len(names)} languages"
        description = f"{own.files} .frq file{'s' * (own.files > 1)} in {folder} ({listed})"
        description += " and the bundled ones" * own.with_bundled
        tables = [open_table(BUNDLE), *own.tables] if own.with_bundled else own.tables
        return cls(tables, among, description=description, fingerprint=own.fingerprint)

    def spelling_of(self, typed: str) -> str:
        """A known language's code, from `CS` or `cs-CZ`."""
        return _spelt_as_known([typed], set(self.languages)).pop()

    def choose_encoding(self, data: bytes, declared: Sequence[str] = (), *, domain: str | None = None) -> str:
        """A Python codec. `declared` are codecs too, and `domain` is the top-level domain."""
        return self.encodings.choose(data, declared, domain and facts.DOMAINS.get(domain, domain))

    def identify(
        self, paragraphs: Sequence[str], *, declared: str | None = None, domain: str | None = None
    ) -> Recognition:
        """`declared` is a tag such as `cs-CZ`. It and the top-level domain only break ties."""
        hinted = [facts.DOMAINS.get(domain, domain)] if domain else []
        if declared:
            code = declared.lower().replace("_", "-").partition("-")[0]
            hinted.append(facts.ALIASES.get(code, code))
        hints = [(self._numbers[code], self._tuning.hint) for code in hinted if code in self._numbers]
        best, probability, strain, words, shares, languages = self._judge.judge(paragraphs, hints)
        closest, known = self.languages[best], sum(shares.values())
        fit = 1 / (1 + math.exp(min(2 * strain, 50)))
        if known and closest in self._alphabets:
            own = " ".join([text for text, number in zip(paragraphs, languages, strict=True) if number == best])
            if letters.divergence(own, self._alphabets[closest]) > self._tuning.letter_limit:
                known -= shares.pop(best, 0)
                languages, fit = [-1 if number == best else number for number in languages], min(fit, 0.2)
                closest = self.languages[max(shares, key=shares.__getitem__)] if known >= 0.5 else closest
        return Recognition(
            closest if known >= 0.5 else None,
            closest,
            round(probability * fit * min(1.0, known + 0.25), 3),
            words >= ENOUGH_WORDS,
            {self.languages[number]: share for number, share in shares.items()},
            [self._names[number] for number in languages],
        )

    def runs(self, paragraphs: Sequence[str], languages: Sequence[str]) -> list[Runs]:
        """The runs of languages inside each paragraph, given its own."""
        return self._run_finder.find(paragraphs, languages)

    @functools.cached_property
    def _run_finder(self) -> RunFinder:
        return RunFinder(self._scorer, self._weighed, self._tuning)

    def common_word_share(self, text: str, language: str) -> float | None:
        """Running text has many of a language's commonest words; a list of keywords has few."""
        if (model := self._first_models.get(language)) is None or not (costs := self._scorer.costs(text[:2000], model)):
            return None
        return sum([cost < COMMON_WORD_COST for cost in costs]) / len(costs)


def _spelt_as_known(among: Iterable[str], known: set[str]) -> set[str]:
    spelling = {language.lower(): language for language in known}
    wanted = set()
    for typed in among:
        code = typed.lower()
        if not (language := spelling.get(code) or spelling.get(code.replace("_", "-").partition("-")[0])):
            raise InputError(
                f"no model for the language {typed!r}. Codes are ISO 639 (cs, not cz); "
                "`rpavouk models list` shows them."
            )
        wanted.add(language)
    return wanted or known
