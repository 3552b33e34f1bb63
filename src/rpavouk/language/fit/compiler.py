"""From a model's text files to its weights."""

from collections.abc import Sequence
from pathlib import Path

from rpavouk.errors import ModelError
from rpavouk.language import facts
from rpavouk.language.encoding import ByteFrequencies, high_byte_costs
from rpavouk.language.fit import byte_model, word_model
from rpavouk.language.fit.packing import Weights, pack
from rpavouk.language.models import frq
from rpavouk.language.models.folder import Sources
from rpavouk.language.models.table import Model, Table, open_table
from rpavouk.language.models.word_file import Vocabulary, read_words
from rpavouk.language.tuning import TUNING

OWN_BUDGET = 150_000  # entries for a user's language
_UNUSABLE = ("utf-16", "utf-32", "utf-7", "iso2022", "hz")  # their byte triples do not show the characters


def compile_table(sources: Sequence[Sources]) -> Table:
    """Either all of the sources have a word model or none has."""
    models = []
    for name, files, words in sources:
        read = [(path, codec, frq.read(path)) for path, codec in files]
        counts = {_checked_codec(path, codec, own): own for path, codec, own in read}
        encodings = {codec: high_byte_costs(own) for codec, own in counts.items()}
        if words:
            models += word_models(name, read_words(words), encodings, OWN_BUDGET)
            continue
        if not (usable := [codec for codec in counts if not codec.startswith(_UNUSABLE)]):
            raise ModelError(f"{files[0][0]}: triples in this encoding say too little. Train the model on UTF-8 text.")
        codec = "utf-8" if "utf-8" in usable else usable[0]
        if not any(len(ngram) == 3 and (ngram.isalpha() or not ngram.isascii()) for ngram in counts[codec]):
            raise ModelError(f"{files[0][0]}: its training text had no words.")
        try:
            weights, expected, letters = byte_model.fit(counts[codec], codec)
        except ModelError as error:
            raise ModelError(f"{files[0][0]}: {error}") from None
        models.append((Model(name, facts.language_of(name), False, expected, encodings, letters), weights))
    of_bytes = sources[0].words is None
    return pack(models, byte_model.ORDER if of_bytes else word_model.ORDER, of_bytes)


def word_models(
    name: str, vocabulary: Vocabulary, encodings: dict[str, str], budget: int
) -> list[tuple[Model, Weights]]:
    weights, expected = word_model.fit(vocabulary, budget)
    models = [(Model(name, facts.language_of(name), False, expected, encodings), weights)]
    plain = word_model.without_diacritics(vocabulary) if name in facts.UNDIACRITISED else {}
    if any(count for count, _ in plain.values()):
        weights, expected = word_model.fit(plain, budget // 3)
        models.append((Model(name, name, True, expected, {}), weights))
    return models


def _checked_codec(path: Path, codec: str | None, counts: frq.Counts) -> str:
    try:
        bytes(range(256)).decode(codec or "utf-8", "replace")
    except UnicodeError:  # idna, punycode
        raise ModelError(f"{path}: {codec} is not an encoding of texts. Train the model on UTF-8 text.") from None
    is_utf8 = byte_model.looks_like_utf8(counts)
    high = sum(number for ngram, number in counts.items() if len(ngram) == 1 and not ngram.isascii())
    if codec == "utf-8" and not is_utf8:
        raise ModelError(f"{path} is named UTF-8, but its n-grams are in another encoding. Rename it after that one.")
    if codec and codec != "utf-8" and is_utf8 and high > 100:
        raise ModelError(f"{path} is named {codec}, but its n-grams are UTF-8. Rename it LANGUAGE.utf-8.frq.")
    return codec or ("utf-8" if is_utf8 else _infer_codec(path, counts))


def _infer_codec(path: Path, counts: frq.Counts) -> str:
    bundled = ByteFrequencies(open_table(facts.BUNDLE).models, TUNING.encodings)
    if codec := bundled.encoding_of(counts, facts.language_of(path.stem)):
        return codec
    raise ModelError(
        f"{path}: cannot tell the encoding from its name or its n-grams. "
        "Name the model LANGUAGE.ENCODING.frq, for example cs.iso-8859-2.frq."
    )
