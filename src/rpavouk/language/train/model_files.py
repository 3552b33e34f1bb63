"""From one language's text to its files in a model folder."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rpavouk.errors import InputError
from rpavouk.language import facts
from rpavouk.language.models import frq, words_of
from rpavouk.language.models.encoding_names import file_name, python_name
from rpavouk.language.models.word_file import Vocabulary, write_words
from rpavouk.language.train.substitutes import encode_as_typed
from rpavouk.language.train.texts import batches

MIN_WORDS = 50
MAX_WORD_TYPES = 400_000


def checked_codecs(names: Sequence[str]) -> list[str]:
    if unknown := [name for name in names if not python_name(name)]:
        raise InputError(f"{unknown[0]!r} is not an encoding that Python knows.")
    return list(filter(None, map(python_name, names)))


def encodings_of(name: str, extra: Sequence[str] = ()) -> list[str]:
    return list(dict.fromkeys(["utf-8", *facts.LEGACY_ENCODINGS.get(name, ()), *extra]))


def train(name: str, text: Path, folder: Path, extra_encodings: Sequence[str] = ()) -> int:
    """Return the number of words in the text."""
    vocabulary = vocabulary_of(text, text.with_name(f"{name}.wordlist"))
    write_words(folder / f"{name}.words", vocabulary)
    for codec in encodings_of(name, extra_encodings):
        counts = frq.count(encode_as_typed(batch, codec) for batch in batches(text))
        (folder / f"{name}.{file_name(codec)}.frq").write_bytes(b"".join(frq.lines(counts)))
    return sum(count for count, _ in vocabulary.values())


def vocabulary_of(text: Path, word_list: Path) -> Vocabulary:
    """`word_list`, if it exists, has a word and its frequency on each line."""
    counts: Counter[str] = Counter()
    for batch in batches(text):
        counts.update(words_of(batch))
        if len(counts) > 4 * MAX_WORD_TYPES:
            counts = Counter(dict(counts.most_common(2 * MAX_WORD_TYPES)))
    if counts.total() < MIN_WORDS:
        raise InputError(f"{text} has only {counts.total()} words. A good model needs 30,000 or more.")
    counts = Counter(dict(counts.most_common(MAX_WORD_TYPES)))
    listed: Counter[str] = Counter()
    for batch in batches(word_list) if word_list.exists() else ():
        for line in filter(str.strip, batch.splitlines()):
            *entry, number = line.split()
            if not number.isdecimal():
                raise InputError(f"{word_list}: expected a word and a whole number, not {line[:60]!r}.")
            for word in words_of(" ".join(entry)):
                listed[word] += int(number)
    return {word: (counts[word], listed[word]) for word in sorted(counts.keys() | listed.keys())}
