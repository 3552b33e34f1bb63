"""How well a set of models tells apart pieces of known texts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rpavouk.language import facts
from rpavouk.language.encoding import decode
from rpavouk.language.recogniser import Recogniser
from rpavouk.language.train.substitutes import encode_as_typed
from rpavouk.language.train.texts import read_batches

UNKNOWN = "unknown"
LONGEST_WORD = 30  # characters; where no space comes sooner, the script has none, and a piece starts anywhere
WIDEST_TABLE = 12  # languages; with more, each gets a list of its commonest answers
LISTED_ANSWERS = 4


class Evaluation(NamedTuple):
    """Shares in per cent, of pieces of one length."""

    length: int
    pieces: int
    closest: float  # whose closest language is right
    language: float  # with the right answer, which for a language without a model is "unknown"
    encoding: float  # that decode to the right text
    confusion: dict[str, Counter[str]]  # for each true language, the answers


def evaluate(
    recogniser: Recogniser,
    texts: Mapping[str, Path],
    lengths: Iterable[int],
    samples: int,
    *,
    all_encodings: bool = False,
) -> list[Evaluation]:
    """Identify up to `samples` pieces of each text at each length. A length that no text reaches is left out.

    With `all_encodings`, each piece is tried in every encoding of its model, and not only in UTF-8.
    """
    codecs = {model.name: list(model.encodings) for model in recogniser.models if all_encodings}
    evaluations = [_evaluate_length(recogniser, texts, length, samples, codecs) for length in lengths]
    return [evaluation for evaluation in evaluations if evaluation.pieces]


def _evaluate_length(
    recogniser: Recogniser, texts: Mapping[str, Path], length: int, samples: int, codecs: Mapping[str, list[str]]
) -> Evaluation:
    confusion: defaultdict[str, Counter[str]] = defaultdict(Counter)
    pieces = known_pieces = right_closest = right_language = right_encoding = 0
    for name, path in texts.items():
        truth = facts.language_of(name)
        is_known = truth in recogniser.languages
        for piece in islice(_pieces(path, length), samples):
            for codec in codecs.get(name, ["utf-8"]):
                data = encode_as_typed(piece, codec)
                text = decode(data, recogniser.choose_encoding(data))
                recognition = recogniser.identify([text])
                confusion[truth][recognition.language or UNKNOWN] += 1
                pieces += 1
                known_pieces += is_known
                right_closest += recognition.closest == truth
                right_language += recognition.language == (truth if is_known else None)
                right_encoding += text == decode(data, codec)
    return Evaluation(
        length,
        pieces,
        closest=_per_cent(right_closest, known_pieces),
        language=_per_cent(right_language, pieces),
        encoding=_per_cent(right_encoding, pieces),
        confusion=dict(confusion),
    )


def _per_cent(part: int, whole: int) -> float:
    return round(100 * part / max(whole, 1), 2)


def _pieces(path: Path, length: int) -> Iterator[str]:
    """Pieces of the text that have `length` characters, and start at a word."""
    for batch in read_batches(path):
        text, at = " ".join(batch.split()), 0
        while at + length <= len(text):
            yield text[at : at + length]
            space = text.find(" ", at + length, at + length + LONGEST_WORD)
            at = space + 1 if space >= 0 else at + length


def evaluation_tables(evaluations: Sequence[Evaluation]) -> Iterator[str]:
    """The lines of two tables: accuracy by length, and the confusions at all lengths together."""
    yield f"{'characters':>10}{'pieces':>9}{'language %':>12}{'closest %':>12}{'encoding %':>12}"
    confusion: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in evaluations:
        yield f"{each.length:10}{each.pieces:9}{each.language:12.1f}{each.closest:12.1f}{each.encoding:12.1f}"
        for truth, answers in each.confusion.items():
            confusion[truth] += answers
    yield "\nAnswers in % of each text's pieces"
    yield from _confusion_lists(confusion) if len(confusion) > WIDEST_TABLE else _confusion_matrix(confusion)


def _confusion_lists(confusion: Mapping[str, Counter[str]]) -> Iterator[str]:
    for truth, answers in confusion.items():
        commonest = answers.most_common(LISTED_ANSWERS)
        yield f"{truth:8}" + "  ".join(f"{answer} {100 * count / answers.total():.1f}" for answer, count in commonest)


def _confusion_matrix(confusion: Mapping[str, Counter[str]]) -> Iterator[str]:
    columns = [*confusion, UNKNOWN]
    yield " " * 8 + "".join(f"{column:>8}" for column in [*columns, "other"])
    for truth, answers in confusion.items():
        counts = [answers[column] for column in columns]
        counts.append(answers.total() - sum(counts))
        yield f"{truth:8}" + "".join(f"{100 * count / answers.total():8.1f}" for count in counts)
