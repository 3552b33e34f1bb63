"""The export formats by name."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rpavouk.document import StoredDocument
from rpavouk.export import conllu, frequencies, managers, records, tei, text, vertical


class Format(NamedTuple):
    extension: str
    write: Callable[[Iterable[StoredDocument], BinaryIO], None]
    # A second file's extension, and its text given the first file and the language.
    companion: tuple[str, Callable[[Path, str], str]] | None = None


FORMATS = {
    "vert": Format("vert", vertical.write_manatee, ("registry", managers.registry)),
    "cwb": Format("vrt", vertical.write_cwb, ("encode.sh", managers.encode_script)),
    "conllu": Format("conllu", conllu.write),
    "jsonl": Format("jsonl", records.write_jsonl),
    "parquet": Format("parquet", records.write_parquet),
    "text": Format("txt", text.write),
    "tei": Format("xml", tei.write),
    "freq": Format("tsv", frequencies.write),
}
