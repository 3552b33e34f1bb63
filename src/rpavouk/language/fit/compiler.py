"""From models' text files to their table."""

import heapq
from collections.abc import Mapping, Sequence
from pathlib import Path

from rpavouk import system
from rpavouk.errors import ModelError
from rpavouk.language import facts
from rpavouk.language.encoding import ENCODING_TUNING, ByteFrequencies, high_byte_costs
from rpavouk.language.fit import byte_model, word_model
from rpavouk.language.fit.packing import Weights, pack
from rpavouk.language.identify.letters import shares_of
from rpavouk.language.models import frq
from rpavouk.language.models.folder import ModelFiles
from rpavouk.language.models.table import Model, Table, open_bundle
from rpavouk.language.models.word_file import Vocabulary, read_words
from rpavouk.scripts import script_of

SCRIPT_WORDS = 300  # the commonest ones tell a model's script
IDEOGRAPHIC = ("Hani", "Hans", "Hant", "Jpan")
OWN_BUDGET = 150_000  # entries for a user's language
UNDIACRITISED_DIVISOR = 3  # of the budget, for the second model of a language that is typed without diacritics
CHANCE_UTF8_BYTES = 100  # so few high bytes of a legacy encoding may look like UTF-8


def compile_table(models: Sequence[ModelFiles]) -> Table:
    """One table for these models. Either all of them have a `.words` file or none has."""
    fitted = []
    for name, frq_files, words in models:
        read = [(path, codec, frq.read(path)) for path, codec in frq_files]
        counts = {_checked_codec(path, codec, own): own for path, codec, own in read}
        encodings = {codec: high_byte_costs(own) for codec, own in counts.items()}
        if words:
            fitted += word_models(name, read_words(words), encodings, OWN_BUDGET)
            continue
        try:
            fitted.append(_trigram_model(name, counts, encodings))
        except ModelError as error:
            first_path, _ = frq_files[0]
            raise ModelError(f"{first_path}: {error}") from None
    of_bytes = models[0].words is None
    return pack(fitted, byte_model.ORDER if of_bytes else word_model.ORDER, of_bytes)


def word_models(
    name: str, vocabulary: Vocabulary, encodings: dict[str, str], budget: int
) -> list[tuple[Model, Weights]]:
    """A language's word model, and a second one if it is often typed without diacritics."""
    script = script_of(" ".join(heapq.nlargest(SCRIPT_WORDS, vocabulary, key=vocabulary.__getitem__)))
    if script in IDEOGRAPHIC:  # from a few Latin words it would learn to expect anything, and claim any text of them
        vocabulary = {word: counts for word, counts in vocabulary.items() if len(word) == 1 and not word.isascii()}
        if not any(count for count, _ in vocabulary.values()):
            raise ModelError(
                f"{name}.words counts no single character, which is what a word is in its script. "
                "Make it with `rpavouk models train`."
            )
    weights, expected = word_model.fit(word_model.with_usual_spellings(vocabulary), budget)
    counts = [count for count, _ in vocabulary.values() if count]
    model = Model(name, facts.language_of(name), False, expected, encodings, None, script, sum(counts), len(counts))
    models = [(model, weights)]
    plain = word_model.without_diacritics(vocabulary) if name in facts.training().undiacritised else {}
    if any(count for count, _ in plain.values()):
        weights, expected = word_model.fit(plain, budget // UNDIACRITISED_DIVISOR)
        models.append((model._replace(undiacritised=True, expected=expected, encodings={}), weights))
    return models


def _trigram_model(name: str, counts: Mapping[str, frq.Counts], encodings: dict[str, str]) -> tuple[Model, Weights]:
    usable = [codec for codec in counts if not codec.startswith(facts.encodings().opaque_families)]
    if not usable:
        raise ModelError("triples in this encoding say too little. Train the model on UTF-8 text.")
    codec = "utf-8" if "utf-8" in usable else usable[0]
    if not any(len(ngram) == 3 and (ngram.isalpha() or not ngram.isascii()) for ngram in counts[codec]):
        raise ModelError("its training text had no words.")
    weights, expected, sample, words = byte_model.fit(counts[codec], codec)
    script = script_of(" ".join(sample))
    return Model(name, facts.language_of(name), False, expected, encodings, shares_of(sample), script, words), weights


def _checked_codec(path: Path, codec: str | None, counts: frq.Counts) -> str:
    """The codec that a `.frq` file's name gives, if its n-grams agree; without one, the codec that they show."""
    if codec in ("idna", "punycode"):
        raise ModelError(f"{path}: {codec} is not an encoding of texts. Train the model on UTF-8 text.")
    is_utf8 = byte_model.looks_like_utf8(counts)
    high = sum(number for ngram, number in counts.items() if len(ngram) == 1 and not ngram.isascii())
    if codec == "utf-8" and not is_utf8:
        raise ModelError(f"{path} is named UTF-8, but its n-grams are in another encoding. Rename it after that one.")
    if codec and codec != "utf-8" and is_utf8 and high > CHANCE_UTF8_BYTES:
        raise ModelError(f"{path} is named {codec}, but its n-grams are UTF-8. Rename it LANGUAGE.utf-8.frq.")
    return codec or ("utf-8" if is_utf8 else _infer_codec(path, counts))


def _infer_codec(path: Path, counts: frq.Counts) -> str:
    bundled = ByteFrequencies([model for table in open_bundle() for model in table.models], ENCODING_TUNING)
    if codec := bundled.encoding_of(counts, facts.language_of(Path(system.name_of(path)).stem)):
        return codec
    raise ModelError(
        f"{path}: cannot tell the encoding from its name or its n-grams. "
        "Name the model LANGUAGE.ENCODING.frq, for example cs.iso-8859-2.frq."
    )
