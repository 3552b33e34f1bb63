"""Reading the tagged format.

`read_documents` brings a file into the form that rpavouk writes, so that all other readers can rely on it.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from rpavouk.document import StoredDocument
from rpavouk.errors import CorpusError
from rpavouk.segment import compose

_CHUNK = 2**18
# A byte order mark stands inside a file that was put together with `cat`.
_DOCUMENT_START = re.compile(r"\n(?=[^\S\n]*+\ufeff?<doc\b)")
_WORD = r"(?:[^\s<>&\0-\x1f\x7f-\x9f\ud800-\udfff]++|&(?:lt|gt|amp);)++"
_LANG = r'(?: lang="[\w-]++")?+'
_REGULAR = re.compile(rf"(?:<f{_LANG}>{_WORD}(?: {_WORD})*+\n|<D>\n|<[ps]{_LANG}>\n)*+")
_LINE = re.compile(r"""<(/?(?:doc|[psfD]))(\s(?:[^>"']|"[^"]*"|'[^']*')*+)?/?>(.*)""")
_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_INNER_TAG = re.compile(r"<(?:doc|[psfD])[ >]")
# Not html.unescape alone, which would turn the "&copy=1" of an address into a sign.
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|#39|#x27);")
_NOT_UTF8 = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")


class Token(NamedTuple):
    form: str
    space_after: bool
    language: str | None


class Sentence(NamedTuple):
    language: str | None
    tokens: list[Token]


class Paragraph(NamedTuple):
    language: str | None
    sentences: list[Sentence]


def parse(tagged: bytes) -> list[Paragraph]:
    """The paragraphs of a document. A language is that of the tag itself, and no paragraph or sentence is empty."""
    paragraphs: list[Paragraph] = []
    paragraph, sentence, glued = Paragraph(None, []), Sentence(None, []), False
    for line in tagged.decode(errors="replace").split("\n"):
        tag, _, form = line.partition(">")
        kind, language = tag[1:2], tag[9:-1] or None
        if kind == "f" and form:
            if not paragraph.sentences:
                paragraphs.append(paragraph)
            elif glued:
                before = paragraph.sentences[-1].tokens
                before[-1] = before[-1]._replace(space_after=False)
            if not sentence.tokens:
                paragraph.sentences.append(sentence)
            sentence.tokens.append(Token(_unescape(form) if "&" in form else form, True, language))
            glued = False
        elif kind == "D":
            glued = True
        elif kind == "s":
            sentence = Sentence(language, [])
        elif kind == "p":
            paragraph, sentence = Paragraph(language, []), Sentence(None, [])
    return paragraphs


def paragraph_texts(tagged: bytes) -> list[str]:
    return [
        "".join([form + " " * space for each in paragraph.sentences for form, space, _ in each.tokens])[:-1]
        for paragraph in parse(tagged)
    ]


def read_documents(path: Path) -> Iterator[StoredDocument]:
    """Stream a bare `xx.txt`, one item per <doc>, in NFC. The language is `xx`; the ids are `xx-1` and up."""
    prefix, number, line = re.sub(r"[^\w-]", "_", path.stem), 0, 1
    try:
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            for text in _split(file):
                if text.strip():
                    number += 1
                    url, tagged = _document(text, path, line)
                    yield StoredDocument(f"{prefix}-{number}", url, path.stem, tagged)
                line += text.count("\n")
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}.") from None


def _split(file: TextIO) -> Iterator[str]:
    """Cut before each <doc> line."""
    pieces: list[str] = []
    while chunk := file.read(_CHUNK) + file.readline():
        first, *others = _DOCUMENT_START.split("\n" + chunk.removesuffix("\n"))
        pieces.append(f"{first}\n"[1:])
        for other in others:
            yield "".join(pieces)
            pieces = [f"{other}\n"]
    yield "".join(pieces)


def _document(text: str, path: Path, number: int) -> tuple[str, bytes]:
    head, _, body = text.lstrip().partition("\n")
    number += text[: text.index(head)].count("\n")
    try:
        tag, attributes, rest = _read_line(head.lstrip("\ufeff"))
        if tag != "doc" or rest:
            raise ValueError('a document must begin with <doc src="..."> on a line of its own')
        if not (_REGULAR.fullmatch(body) and unicodedata.is_normalized("NFC", body)):
            lines = []
            for line in body.split("\n"):
                number += 1
                if line.strip():
                    lines.append(_regular_line(line))
            body = "".join(lines)
    except ValueError as error:
        raise CorpusError(f"{path}, line {number}: {error}.") from None
    return attributes.get("src", attributes.get("url", "")), body.encode()


def _read_line(line: str) -> tuple[str, dict[str, str], str]:
    if _NOT_UTF8.search(line):
        raise ValueError("this is not UTF-8. Convert the file, for example with iconv")
    if control := _CONTROL.search(line):
        raise ValueError(f"the control character U+{ord(control[0]):04X} cannot stand in a corpus. Remove it")
    if not (match := _LINE.fullmatch(" ".join(line.split()))):
        raise ValueError(f"expected <doc>, <p>, <s>, <f> or <D>, found {line[:40]!r}")
    attributes = {
        name: _ENTITY.sub(lambda entity: html.unescape(entity[0]), "".join(values)).strip()
        for name, *values in _ATTRIBUTE.findall(match[2] or "")
    }
    return match[1], attributes, match[3].strip()


def _regular_line(line: str) -> str:
    tag, attributes, text = _read_line(line)
    if tag == "f":
        text = text.removesuffix("</f>").rstrip()
    if _INNER_TAG.search(text):
        raise ValueError(f"every tag must start a line, found {line[:40]!r}")
    if text and tag != "f":
        raise ValueError(f"only <f> may have text after it, found {line[:40]!r}")
    if tag.startswith("/") or (tag == "f" and not text):
        return ""
    language = attributes.get("lang", "") if tag != "D" else ""
    if not re.fullmatch(r"[\w-]*", language):
        raise ValueError(f"{language[:40]!r} is not a language code")
    text = html.escape(compose(_unescape(text)), quote=False)
    return f'<{tag} lang="{language}">{text}\n' if language else f"<{tag}>{text}\n"


def _unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
