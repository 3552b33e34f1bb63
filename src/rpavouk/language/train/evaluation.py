"""How well a set of models tells apart pieces of known texts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rpavouk.language import facts
from rpavouk.language.recogniser import Recogniser
from rpavouk.language.train.substitutes import encode_as_typed
from rpavouk.language.train.texts import batches

UNKNOWN = "unknown"
WIDEST_TABLE = 12  # languages


class Result(NamedTuple):
    """Shares in per cent, of pieces of one length."""

    length: int
    pieces: int
    closest: float  # whose closest language is right
    language: float  # with the right answer, which for a language without a model is "unknown"
    encoding: float  # that decode to the right text
    confusion: dict[str, Counter[str]]  # for each true language, the answers


def evaluate(
    recogniser: Recogniser, texts: Mapping[str, Path], length: int, samples: int, *, all_encodings: bool
) -> Result:
    codecs = {model.name: list(model.encodings) for model in recogniser.models}
    confusion: defaultdict[str, Counter[str]] = defaultdict(Counter)
    right: Counter[str] = Counter()
    for name, path in texts.items():
        truth = facts.language_of(name)
        is_known = truth in recogniser.languages
        own: Sequence[str] = codecs.get(name, ["utf-8"]) if all_encodings else ["utf-8"]
        for piece in islice(_pieces(path, length), samples):
            for codec in own:
                data = encode_as_typed(piece, codec)
                text = data.decode(recogniser.choose_encoding(data), "replace")
                recognition = recogniser.identify([text])
                confusion[truth][recognition.language or UNKNOWN] += 1
                right.update(
                    pieces=1,
                    known=is_known,
                    closest=recognition.closest == truth,
                    language=recognition.language == (truth if is_known else None),
                    encoding=text == data.decode(codec),
                )
    shares = [
        round(100 * right[part] / max(right[whole], 1), 2)
        for part, whole in (("closest", "known"), ("language", "pieces"), ("encoding", "pieces"))
    ]
    return Result(length, right["pieces"], shares[0], shares[1], shares[2], dict(confusion))


def _pieces(path: Path, length: int) -> Iterator[str]:
    """Each starts at a word and has `length` characters."""
    for batch in batches(path):
        text, at = " ".join(batch.split()), 0
        while at + length <= len(text):
            yield text[at : at + length]
            space = text.find(" ", at + length, at + length + 30)
            at = space + 1 if space >= 0 else at + length


def tables(results: Sequence[Result]) -> Iterator[str]:
    yield f"{'characters':>10}{'pieces':>9}{'language %':>12}{'closest %':>12}{'encoding %':>12}"
    confusion: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        yield f"{result.length:10}{result.pieces:9}{result.language:12.1f}{result.closest:12.1f}{result.encoding:12.1f}"
        for truth, answers in result.confusion.items():
            confusion[truth] += answers
    yield "\nAnswers in % of each text's pieces"
    if len(confusion) > WIDEST_TABLE:
        for truth, answers in confusion.items():
            yield f"{truth:8}" + "  ".join(f"{a} {100 * n / answers.total():.1f}" for a, n in answers.most_common(4))
        return
    yield " " * 8 + "".join(f"{column:>8}" for column in [*confusion, UNKNOWN, "other"])
    for truth, answers in confusion.items():
        counts = [answers[column] for column in [*confusion, UNKNOWN]]
        yield f"{truth:8}" + "".join(
            f"{100 * n / answers.total():8.1f}" for n in [*counts, answers.total() - sum(counts)]
        )
