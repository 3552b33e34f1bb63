"""From paragraphs of text to their lines in the tagged format."""

import functools
import html
from collections.abc import Iterable

from rpavouk.document import Level, Paragraph, Runs
from rpavouk.segment import Segmenter
from rpavouk.tagged._writer import write_paragraph

REMEMBERED_PARAGRAPHS = 2**14
LONGEST_REMEMBERED = 1000  # characters


class Tagger:
    """Splits paragraphs with a segmenter, and writes them. One thread may use it at a time."""

    def __init__(self, segmenter: Segmenter, *, remember: bool = False) -> None:
        """`remember` keeps recent paragraphs' lines, which pays where a site repeats its menus and notices."""
        self._segmenter = segmenter
        self._recent_lines = functools.lru_cache(REMEMBERED_PARAGRAPHS)(self._lines) if remember else self._lines

    def tagged(self, paragraphs: Iterable[Paragraph], level: Level | None = None) -> list[bytes]:
        """Each paragraph's lines, from its <p>; nothing for an empty one. The text must have been normalised.

        The tags of `level` and of the levels above it get a `lang` attribute.
        """
        return [
            self._lines(text, language, level, runs)
            if runs or len(text) > LONGEST_REMEMBERED
            else self._recent_lines(text, language, level)
            for text, language, runs in paragraphs
        ]

    def _lines(self, text: str, language: str, level: Level | None, runs: Runs = ()) -> bytes:
        spans = self._segmenter.spans(text, language, runs)
        if level is None or level == "doc":
            return write_paragraph(text, spans)
        own = _lang_attribute(language)
        if level == "paragraph":
            return write_paragraph(text, spans, own)
        by_run = [_lang_attribute(name) for _, name in runs] if runs else [own]
        return write_paragraph(text, spans, own, by_run, by_run if level == "word" else None)


@functools.cache
def _lang_attribute(language: str) -> bytes:
    return f' lang="{html.escape(language)}"'.encode()
