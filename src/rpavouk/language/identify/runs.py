"""Which words of a document's paragraphs are in which language."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from rpavouk.document import Runs
from rpavouk.language.identify._viterbi import Pathfinder
from rpavouk.language.models import Scorer
from rpavouk.language.models.table import Model
from rpavouk.language.tuning import Tuning

_NEVER = 1000.0


class RunFinder:
    def __init__(self, scorer: Scorer, models: Sequence[tuple[int, Model, float]], tuning: Tuning) -> None:
        self._pathfinder, self._tuning, self._width = Pathfinder(scorer, tuning), tuning, scorer.width
        self._models = models
        self._languages = {number: model.language for number, model, _ in models}

    def find(self, paragraphs: Sequence[str], hosts: Sequence[str]) -> list[Runs]:
        """A first pass shows which languages the document switches to; in the second those come cheaper."""
        words: Counter[str] = Counter()
        switches: Counter[str] = Counter()
        for host, path in zip(hosts, self._paths(paragraphs, hosts, {}), strict=True):
            for _, model, length in path:
                words[language := self._languages[model]] += length
                switches[language] += language != host or len(path) > 1
        # One switch may be an error, and counts for little.
        met = {language: -math.log((n - 0.9) / words.total()) for language, n in switches.items() if n}
        return [self._runs(path, host) for path, host in zip(self._paths(paragraphs, hosts, met), hosts, strict=True)]

    def _paths(
        self, paragraphs: Sequence[str], hosts: Sequence[str], met: Mapping[str, float]
    ) -> list[list[tuple[int, int, int]]]:
        paths: list[list[tuple[int, int, int]]] = [[] for _ in paragraphs]
        for host in set(hosts):
            self._prepare(host, met)
            for index, own in enumerate(hosts):
                if own == host:
                    paths[index] = self._pathfinder.find(paragraphs[index])
        return paths

    def _prepare(self, host: str, met: Mapping[str, float]) -> None:
        tuning = self._tuning
        entries, stays = [_NEVER] * self._width, [tuning.stay_foreign] * self._width
        for number, model, prior in self._models:
            if model.language == host:
                entries[number], stays[number] = tuning.enter_host, 0.0
                continue
            entry = tuning.enter_english if model.language == "en" else tuning.enter_other + 2 * prior
            if model.language in met and not model.undiacritised:
                entry = min(entry, max(met[model.language] + tuning.enter_met, tuning.enter_least))
            entries[number] = entry
            stays[number] *= entry / tuning.enter_english
        self._pathfinder.prepare(entries, stays)

    def _runs(self, path: list[tuple[int, int, int]], host: str) -> Runs:
        runs: list[tuple[int, str]] = []
        for offset, model, _ in path:
            if not runs or runs[-1][1] != self._languages[model]:
                runs.append((offset if runs else 0, self._languages[model]))
        return runs or [(0, host)]
