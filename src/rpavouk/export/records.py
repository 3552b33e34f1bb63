"""JSON Lines and Parquet: a flat record per document, as datatrove and `datasets` read them."""

import json
from collections.abc import Iterable
from types import ModuleType
from typing import BinaryIO

from rpavouk import tagged
from rpavouk.document import METADATA_FIELDS, Document, flatten
from rpavouk.errors import InputError
from rpavouk.export.markdown import markdown_of

ROW_GROUP_BYTES = 16 * 2**20  # of tagged text
ROW_GROUP_DOCUMENTS = 10_000
_ARROW_TYPES = {str: "string", tuple: "string", int: "int64", float: "float64"}
_FIRST_COLUMNS = {"id": str, "text": str, "url": str, "language": str, "sentences": int, "tokens": int}
_COLUMNS = _FIRST_COLUMNS | {each.name: each.kind for each in METADATA_FIELDS}
PARQUET_TYPES = {name: _ARROW_TYPES[kind] for name, kind in _COLUMNS.items()}
# Arrow takes such a string in JSON for a time in any case, and would give it back as a string without its zone.
JSONL_TYPES = PARQUET_TYPES | {"fetched": "timestamp[s, tz=UTC]"}


def record(document: Document, *, markdown: bool) -> dict[str, object]:
    lengths = tagged.sentence_lengths(document.tagged)
    text = markdown_of(document.tagged, document.roles) if markdown else tagged.plain_text(document.tagged)
    counts = {"sentences": len(lengths), "tokens": sum(lengths)}
    return dict.fromkeys(_COLUMNS) | flatten(document.metadata) | {"text": text} | counts


def write_jsonl(documents: Iterable[Document], file: BinaryIO, *, markdown: bool = False) -> None:
    for document in documents:
        file.write(json.dumps(record(document, markdown=markdown), ensure_ascii=False).encode() + b"\n")


def write_parquet(documents: Iterable[Document], file: BinaryIO, *, markdown: bool = False) -> None:
    arrow = _pyarrow()
    schema = arrow.schema(PARQUET_TYPES.items())
    with arrow.parquet.ParquetWriter(file, schema, compression="zstd", use_dictionary=False) as writer:
        rows, size = [], 0
        for document in documents:
            rows.append(record(document, markdown=markdown))
            size += len(document.tagged)
            if size >= ROW_GROUP_BYTES or len(rows) >= ROW_GROUP_DOCUMENTS:
                writer.write_table(arrow.Table.from_pylist(rows, schema))
                rows, size = [], 0
        if rows:
            writer.write_table(arrow.Table.from_pylist(rows, schema))


def _pyarrow() -> ModuleType:
    try:
        return __import__("pyarrow.parquet")
    except ImportError:
        raise InputError("--format parquet needs pyarrow. Install rpavouk with its `parquet` extra.") from None
