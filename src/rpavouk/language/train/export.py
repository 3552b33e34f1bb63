"""The bundled models as `.frq` files."""

import json
import zipfile
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from rpavouk.errors import InputError
from rpavouk.language import facts
from rpavouk.language.models import frq
from rpavouk.language.models.folder import frq_path
from rpavouk.language.recogniser import Recogniser
from rpavouk.language.train.substitutes import encode_as_typed


def export_bundled(folder: Path, languages: Iterable[str] = ()) -> list[str]:
    """Write these languages' bundled models, or all, into a folder, making it if need be. Return the languages.

    A file that is already there with other contents is an error, and is left as it is.
    """
    bundled = Recogniser.load(among=languages)
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(facts.TRIGRAMS) as archive:
        for model in bundled.models:
            trigrams = json.loads(archive.read(model.name))
            for codec in model.encodings:
                if not codec.startswith(facts.encodings().escaped_families):
                    _write(frq_path(folder, model.name, codec), b"".join(frq.lines(_byte_ngrams(trigrams, codec))))
    return bundled.languages


def _write(path: Path, data: bytes) -> None:
    if path.exists() and path.read_bytes() != data:
        raise InputError(f"{path} is another model, and stays as it is. Choose another folder.")
    path.write_bytes(data)


def _byte_ngrams(trigrams: Mapping[str, int], codec: str) -> frq.Counts:
    """Byte n-grams from counts of each character with up to two characters after it."""
    counts: Counter[bytes] = Counter()
    encoded = {character: encode_as_typed(character, codec) for character in set("".join(trigrams))}
    for trigram, number in trigrams.items():
        data = b"".join([encoded[character] for character in trigram])
        for start in range(len(encoded[trigram[0]])):
            for end in range(start + 1, min(start + 3, len(data)) + 1):
                counts[data[start:end]] += number
    return counts
