"""The single stages. A lock guards the shared models, so any thread may call them.

The parser and the tokeniser are imported on first use: a build's coordinator loads this module and needs neither.
"""

import functools
import io
import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rpavouk.api.options import AnyPath
from rpavouk.api.texts import Sentence, sentences_of
from rpavouk.document import LEVELS, MAX_DOCUMENT_BYTES, Level
from rpavouk.errors import InputError
from rpavouk.language import Recogniser

if TYPE_CHECKING:
    from rpavouk.tagged.writer import Tagger

_LOCK = threading.Lock()


@dataclass(frozen=True, slots=True)
class Identification:
    language: str | None  # None: unknown
    closest: str | None  # None: there are no words
    encoding: str | None  # a Python codec; None for a str, and for binary data
    confidence: float  # the probability that the text is in `closest`


@dataclass(frozen=True, slots=True)
class Extraction:
    language: str | None
    encoding: str | None  # None for a str
    title: str | None
    paragraphs: list[str]

    @property
    def text(self) -> str:
        """A paragraph a line."""
        return "\n".join(self.paragraphs)


def identify(source: str | bytes, *, among: Iterable[str] = (), models: AnyPath | None = None) -> Identification:
    """The language of plain text, or the language and encoding of a file's bytes, which may be HTML."""
    from rpavouk import markup
    from rpavouk.pipeline import identifying
    from rpavouk.segment import normalise

    _require("source", source, str, bytes)
    codes = among.replace(",", " ").split() if isinstance(among, str) else list(among or ())
    for code in codes:
        _require("a language in among", code, str)
    with _LOCK:
        recogniser = _recogniser(_stamp(models), tuple(codes))
        if not isinstance(source, str):
            return Identification(*identifying.identify_bytes(source[:MAX_DOCUMENT_BYTES], recogniser))
        paragraphs = [normalise(text) for text in markup.split_paragraphs(source)]
        return Identification(*identifying.answer(recogniser.judge(paragraphs), paragraphs, None))


def extract(html: str | bytes, *, main_content: bool = False, models: AnyPath | None = None) -> Extraction:
    """The text of a page."""
    from rpavouk.pipeline import extracting

    _require("html", html, str, bytes)
    data = html.encode("utf-8-sig", "replace") if isinstance(html, str) else html
    with _LOCK:
        page = extracting.extract(data, "the page", _recogniser(_stamp(models), ()), main_content=main_content)
    return Extraction(page.language, None if isinstance(html, str) else page.encoding, page.title, page.paragraphs)


def segment(
    text: str,
    language: str | None = None,
    *,
    lang_tags: Level | None = None,
    abbreviations: AnyPath | None = None,
    models: AnyPath | None = None,
) -> list[Sentence]:
    """The sentences of plain text, in which a blank line separates paragraphs."""
    from rpavouk.pipeline.streams import labelled

    _require("text", text, str)
    if language is not None:
        _require("language", language, str)
    if lang_tags not in (None, *LEVELS):
        raise InputError(f"lang_tags must be one of {', '.join(LEVELS)}, not {lang_tags!r}.")
    with _LOCK:
        recogniser = _recogniser(_stamp(models), ())
        host, paragraphs = labelled(text, recogniser, language and recogniser.spelling_of(language), lang_tags)
        lines = _tagger(_stamp(models), _stamp(abbreviations)).tagged(paragraphs, lang_tags)
    return sentences_of(b"".join(lines), host)


def _require(name: str, value: object, *kinds: type) -> None:
    if not isinstance(value, kinds):
        is_file = isinstance(value, os.PathLike | io.IOBase)
        raise TypeError(
            f"{name} must be {' or '.join(kind.__name__ for kind in kinds)}, not {type(value).__name__}"
            + ". Pass the file's content." * is_file
        )


_Stamp = tuple[Path, int, int] | None


def _stamp(path: AnyPath | None) -> _Stamp:
    """A notebook may train again between two calls."""
    if path is None:
        return None
    if not (path := Path(path).resolve()).exists():
        raise InputError(f"{path} does not exist.")
    files = [each.stat() for each in [path, *path.glob("*")] if each.exists()]
    return path, max(file.st_mtime_ns for file in files), sum(file.st_size for file in files)


@functools.lru_cache(maxsize=4)
def _recogniser(models: _Stamp, among: tuple[str, ...]) -> Recogniser:
    return Recogniser.load(models and models[0], among)


@functools.lru_cache(maxsize=4)
def _tagger(*lists: _Stamp) -> "Tagger":
    from rpavouk.segment import Segmenter
    from rpavouk.tagged.writer import Tagger

    return Tagger(Segmenter([stamp[0] for stamp in lists if stamp]))
