"""From one language's text to its files in a model folder."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rpavouk.errors import InputError
from rpavouk.language import facts
from rpavouk.language.models import frq
from rpavouk.language.models.encoding_names import python_name
from rpavouk.language.models.folder import frq_path, words_path
from rpavouk.language.models.word_file import write_words
from rpavouk.language.train.substitutes import encode_as_typed
from rpavouk.language.train.texts import read_batches
from rpavouk.language.train.vocabulary import vocabulary_of

CHUNK_BYTES = 2**20
UTF16_SAMPLE_BYTES = 2000
UTF16_NUL_SHARE = 0.1  # even outside the Latin script, spaces and punctuation have a NUL


class TrainedLanguage(NamedTuple):
    name: str  # the model's, such as "sr-Latn"
    words: int  # in its text
    encodings: list[str]


def checked_codecs(names: Sequence[str]) -> list[str]:
    """Python's codecs for encodings as a user names them."""
    if unknown := [name for name in names if not python_name(name)]:
        raise InputError(f"{unknown[0]!r} is not an encoding that Python knows.")
    return list(filter(None, map(python_name, names)))


def encodings_of(name: str, extra_codecs: Sequence[str] = ()) -> list[str]:
    return list(dict.fromkeys(["utf-8", *facts.training().legacy_encodings.get(name, ()), *extra_codecs]))


def train_language(name: str, text: Path, folder: Path, extra_codecs: Sequence[str] = ()) -> TrainedLanguage:
    """Write `NAME.words` and a `.frq` file for each encoding into an existing folder.

    The encodings are UTF-8, the language's usual ones, and `extra_codecs`, which come from `checked_codecs`.
    """
    vocabulary = vocabulary_of(name, text)
    write_words(words_path(folder, name), vocabulary)
    encodings = encodings_of(name, extra_codecs)
    for codec in encodings:
        counts = frq.count(encode_as_typed(batch, codec) for batch in read_batches(text))
        frq_path(folder, name, codec).write_bytes(b"".join(frq.lines(counts)))
    return TrainedLanguage(name, sum(count for count, _ in vocabulary.values()), encodings)


def train_frq(
    stream: BinaryIO, *, is_binary: Callable[[bytes], bool], source: str = "standard input"
) -> Iterator[bytes]:
    """The lines of a `.frq` file for plain text in one encoding. Text that cannot be learnt is refused at once.

    `is_binary` is asked about the start of the stream. `source` names the stream in an error.
    """
    head = stream.read(CHUNK_BYTES).removeprefix(codecs.BOM_UTF8)
    if is_binary(head):
        raise InputError(f"{source} is not plain text. If it is compressed, unpack it first.")
    if _is_utf16(head[:UTF16_SAMPLE_BYTES]):
        raise InputError("the text is UTF-16. Convert it first: iconv -f utf-16 -t utf-8")
    counts = frq.count(chain([head], iter(lambda: stream.read(CHUNK_BYTES), b"")))
    if not any(len(ngram) == 3 for ngram in counts):
        raise InputError(f"{source} holds no text to learn from.")
    return frq.lines(counts)


def _is_utf16(head: bytes) -> bool:
    return head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or head.count(0) > UTF16_NUL_SHARE * len(head)
