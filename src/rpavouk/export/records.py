"""JSON Lines and Parquet: a flat record per document, as datatrove and `datasets` read them."""

import json
from collections.abc import Iterable
from types import ModuleType
from typing import BinaryIO

from rpavouk.document import StoredDocument
from rpavouk.errors import InputError
from rpavouk.export import _render

ROW_GROUP_BYTES = 16 * 2**20  # of tagged text
ROW_GROUP_DOCUMENTS = 10_000
_TYPES = {"sentences": "int64", "tokens": "int64", "confidence": "float64"}
_SHAPE = StoredDocument("", "", "", b"")


def record(document: StoredDocument) -> dict[str, object]:
    lengths = _render.sentence_lengths(document.tagged)
    return {
        "id": document.id,
        "text": _render.lines(document.tagged, False)[:-1].decode(errors="replace"),
        "url": document.url,
        "language": document.language,
        "sentences": len(lengths),
        "tokens": sum(lengths),
        "title": document.title,
        "fetched": document.fetched,
        "declared_encoding": document.declared_encoding,
        "encoding": document.encoding,
        "confidence": document.confidence,
        "licence": document.licence,
        "labels": " ".join(document.labels),
    }


def write_jsonl(documents: Iterable[StoredDocument], file: BinaryIO) -> None:
    for document in documents:
        file.write(json.dumps(record(document), ensure_ascii=False).encode() + b"\n")


def write_parquet(documents: Iterable[StoredDocument], file: BinaryIO) -> None:
    arrow = _pyarrow()
    schema = arrow.schema([(name, _TYPES.get(name, "string")) for name in record(_SHAPE)])
    with arrow.parquet.ParquetWriter(file, schema, compression="zstd", use_dictionary=False) as writer:
        rows, size = [], 0
        for document in documents:
            rows.append(record(document))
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
