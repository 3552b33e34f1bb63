"""Segmented text as Python objects."""

import dataclasses
from dataclasses import dataclass, field
from functools import cached_property

from rpavouk.corpus import tagged
from rpavouk.document import StoredDocument


@dataclass(frozen=True, slots=True)
class Token:
    form: str
    space_after: bool
    language: str


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: tuple[Token, ...]
    language: str
    paragraph: int  # counted from 0

    @property
    def text(self) -> str:
        return "".join([token.form + " " * token.space_after for token in self.tokens]).rstrip()


@dataclass(frozen=True, kw_only=True)
class Document:
    """A stored document. One from a bare `xx.txt` has only an id, an address, a language and its text."""

    id: str
    url: str
    language: str
    title: str | None
    fetched: str | None
    declared_encoding: str | None
    encoding: str | None
    confidence: float | None
    licence: str | None
    labels: tuple[str, ...]
    _tagged: bytes = field(repr=False)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences_of(self._tagged, self.language)

    @property
    def text(self) -> str:
        """A paragraph a line."""
        return "\n".join(tagged.paragraph_texts(self._tagged))


def document_of(stored: StoredDocument) -> Document:
    fields = dataclasses.asdict(stored)
    return Document(_tagged=fields.pop("tagged"), **fields)


def sentences_of(lines: bytes, language: str) -> list[Sentence]:
    """What has no language of its own has that of the level above it."""
    sentences = []
    for number, paragraph in enumerate(tagged.parse(lines)):
        for sentence in paragraph.sentences:
            own = sentence.language or paragraph.language or language
            tokens = tuple(Token(form, space, tag or own) for form, space, tag in sentence.tokens)
            sentences.append(Sentence(tokens, own, number))
    return sentences
