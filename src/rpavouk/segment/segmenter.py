"""From paragraphs to the tagged format."""

import functools
import html
from collections.abc import Iterable, Sequence
from pathlib import Path

from rpavouk.document import Level, Paragraph
from rpavouk.segment import wordlists
from rpavouk.segment._sentences import Splitter
from rpavouk.segment._tokens import Rules

_DEPTHS = {None: 0, "doc": 0, "paragraph": 1, "sentence": 2, "word": 3}
_REMEMBERED, _LONGEST_REMEMBERED = 2**14, 1000  # paragraphs, and characters in one
_DICTIONARY_CHARACTERS = 2000  # at a time; ICU's dictionaries take more than linear time


class _RulesByLanguage(dict[str, Rules]):
    def __init__(self, lists: wordlists.UserLists) -> None:
        self._lists = lists

    def __missing__(self, language: str) -> Rules:
        switches, words = wordlists.rules_of(language, self._lists)
        self[language] = rules = Rules(language, switches, words, f' lang="{html.escape(language)}"'.encode())
        return rules


class Segmenter:
    def __init__(
        self, abbreviations: Sequence[Path] = (), weights: bytes | None = None, *, remember: bool = False
    ) -> None:
        """Each path is a list for all languages, or a model folder, which may have a LANGUAGE.abbr for each.

        `remember` keeps recent paragraphs' results, which pays where a site repeats its menus and notices.
        """
        self._recent = functools.lru_cache(_REMEMBERED)(self._whole) if remember else self._whole
        self._rules = _RulesByLanguage(wordlists.read_user_lists(abbreviations))
        weights = weights or (wordlists.DATA / "sentences.bin").read_bytes()
        self.splitter = Splitter(memoryview(weights).cast("b"), _dictionary_words)

    def tagged(self, paragraphs: Iterable[Paragraph], level: Level | None = None) -> list[bytes]:
        """Each paragraph's lines, from its <p>; nothing for an empty one. The text must have been normalised."""
        rules, depth, tag = self._rules, _DEPTHS[level], self.splitter.tagged
        return [
            tag(text, [start for start, _ in runs], [rules[name] for _, name in runs], rules[language], depth)
            if runs
            else (self._recent if len(text) <= _LONGEST_REMEMBERED else self._whole)(text, language, depth)
            for text, language, runs in paragraphs
        ]

    def _whole(self, text: str, language: str, depth: int) -> bytes:
        return self.splitter.tagged(text, [0], [own := self._rules[language]], own, depth)


def _dictionary_words(runs: list[str]) -> Iterable[str]:
    from icu4py.breakers import WordBreaker  # 40 ms, which most languages can do without

    text = "\n".join(runs)
    for start in range(0, len(text), _DICTIONARY_CHARACTERS):
        yield from WordBreaker(text[start : start + _DICTIONARY_CHARACTERS], "und")
