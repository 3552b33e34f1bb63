"""Making the bundled models, and getting `.frq` files back out of them.

`models.bin` is the compiled table. `trigrams.zip` keeps each text's commonest character trigrams, from which the byte
n-grams of any encoding follow.
"""

import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from rpavouk.language import facts
from rpavouk.language.encoding import high_byte_costs
from rpavouk.language.fit import byte_model, word_model
from rpavouk.language.fit.compiler import word_models
from rpavouk.language.fit.packing import Weights, pack
from rpavouk.language.models import frq
from rpavouk.language.models.encoding_names import file_name
from rpavouk.language.models.table import Model, serialise
from rpavouk.language.train.model_files import encodings_of, vocabulary_of
from rpavouk.language.train.substitutes import encode_as_typed
from rpavouk.language.train.texts import batches

TRIGRAMS = facts.DATA / "trigrams.zip"
BUDGETS = (150_000, 85_000, 48_000, 30_000, 18_000)  # entries, by a language's rarity; together about 33 MB
OWN_SCRIPT_BUDGET = 10_000
KEPT_TRIGRAMS = 9000


def write_bundle(texts: Mapping[str, Path], folder: Path) -> None:
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(_prepare, texts, texts.values()))
    table = pack([model for models, _ in results for model in models], word_model.ORDER, of_bytes=False)
    (folder / "models.bin").write_bytes(serialise(table._replace(fingerprint=xxh3_64_hexdigest(serialise(table)))))
    with zipfile.ZipFile(folder / TRIGRAMS.name, "w") as archive:
        for name, (_, trigrams) in zip(texts, results, strict=True):
            text = json.dumps(trigrams, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_BZIP2)  # ZipInfo has a fixed date


def _prepare(name: str, path: Path) -> tuple[list[tuple[Model, Weights]], dict[str, int]]:
    text = re.sub(r"\s+", " ", "".join(batches(path)), flags=re.ASCII)
    characters = Counter(text)
    encodings = {}
    for codec in encodings_of(name):
        counts: Counter[bytes] = Counter()
        for character, number in characters.items():
            for byte in encode_as_typed(character, codec):
                counts[bytes([byte])] += number
        encodings[codec] = high_byte_costs(counts) if codec != "utf-8" else ""
    language = facts.language_of(name)
    budget = OWN_SCRIPT_BUDGET if language in facts.OWN_SCRIPT else BUDGETS[facts.rarity(language)]
    vocabulary = vocabulary_of(path, path.with_name(f"{name}.wordlist"))
    return word_models(name, vocabulary, encodings, budget), _trigrams(text)


def _trigrams(text: str) -> dict[str, int]:
    """A rare trigram's count goes to its first two characters, and a rare pair's to its first."""
    kept: dict[str, int] = {}
    counts = Counter([text[at : at + 3] for at in range(len(text))])
    for length, room in ((2, KEPT_TRIGRAMS), (1, KEPT_TRIGRAMS // 3)):
        ranked, counts = counts.most_common(), Counter()
        kept |= ranked[:room]
        for ngram, number in ranked[room:]:
            counts[ngram[:length]] += number
    return dict(Counter(kept) + counts)


def export(models: Iterable[Model]) -> Iterator[tuple[str, bytes]]:
    """The name and contents of each `.frq` file of these bundled models."""
    with zipfile.ZipFile(TRIGRAMS) as archive:
        for model in models:
            trigrams = json.loads(archive.read(model.name))
            for codec in model.encodings:
                if not codec.startswith("iso2022"):  # told by its escapes, not by a model
                    counts = byte_model.from_characters(trigrams, codec)
                    yield f"{model.name}.{file_name(codec)}.frq", b"".join(frq.lines(counts))
