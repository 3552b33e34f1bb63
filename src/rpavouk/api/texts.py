"""Segmented text as Python objects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rpavouk import document, tagged
from rpavouk.tagged.roles import ROLE_NAMES, RoleName, heading_level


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


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    role: RoleName | None = None  # None if the document was stored without roles
    level: int | None = None  # of a heading, from 1 to 6


@dataclass(frozen=True, kw_only=True)
class Document(document.Metadata):
    """A stored document. One from a bare `xx.txt` has only what its address and its text give."""

    columns: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False, hash=False)  # a value per token
    _tagged: bytes = field(repr=False)
    _roles: str | None = field(default=None, repr=False)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        texts = tagged.paragraph_texts(self._tagged)
        if not self._roles:
            return list(map(Paragraph, texts))
        return [Paragraph(text, ROLE_NAMES[r], heading_level(r)) for text, r in zip(texts, self._roles, strict=True)]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences_of(self._tagged, self.language)

    @property
    def text(self) -> str:
        """A paragraph a line."""
        return tagged.plain_text(self._tagged)

    @property
    def markdown(self) -> str:
        from rpavouk.export.markdown import markdown_of

        return markdown_of(self._tagged, self._roles)


def document_of(stored: document.Document) -> Document:
    return Document(**vars(stored.metadata), columns=stored.columns or {}, _tagged=stored.tagged, _roles=stored.roles)


def sentences_of(lines: bytes, language: str) -> list[Sentence]:
    """The sentences of tagged text. What has no language of its own has that of the level above it."""
    sentences = []
    for number, paragraph in enumerate(tagged.parse(lines)):
        for sentence in paragraph.sentences:
            own = sentence.language or paragraph.language or language
            tokens = tuple(Token(form, space, tag or own) for form, space, tag in sentence.tokens)
            sentences.append(Sentence(tokens, own, number))
    return sentences
