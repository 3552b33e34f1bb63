"""A whole corpus into a folder, a file per language."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from rpavouk.document import Document
from rpavouk.errors import CorpusError, InputError
from rpavouk.export.dataset_card import write_card
from rpavouk.export.formats import FORMATS, WITH_MARKDOWN, Format
from rpavouk.export.output_file import replacing
from rpavouk.messages import LOGGER
from rpavouk.store.columns import with_columns
from rpavouk.store.reader import StoredCorpus
from rpavouk.store.selection import Filters, chosen_languages, documents_with_tokens, warn_of_passed_over


def export(folder: Path, format_name: str, out: Path, filters: Filters, *, markdown: bool = False) -> dict[Path, int]:
    """Write the documents that pass the filters. Returns the files with the number of documents in each.

    A language that has none gets no file.
    """
    chosen, written = (WITH_MARKDOWN if markdown else FORMATS)[format_name], {}
    with StoredCorpus(folder) as corpus:
        if chosen.extension == "txt" and out.exists() and out.samefile(folder):
            raise InputError(f"plain text would replace the corpus files in {folder}. Choose another folder with -o.")
        warn_of_passed_over(corpus)
        for language in chosen_languages(corpus, filters.languages):
            path = out / f"{language}.{chosen.extension}"
            counts: Counter[str] = Counter()
            documents = _counted(documents_with_tokens(corpus, language), filters, counts)
            if first := next(documents, None):
                _write(chosen, (with_columns(folder, each) for each in chain([first], documents)), path, language)
                written[path] = counts["kept"]
            LOGGER.info(_outcome(path, counts))
    if not written:
        reason = "no document passes the filters" if filters.need_records else "it has no document in a known language"
        raise CorpusError(f"nothing was exported from {folder}: {reason}.")
    if chosen.column_types:
        files = [out / f"{language}.{chosen.extension}" for language in corpus.languages]  # earlier exports' too
        if files := [path for path in files if path.is_file()]:
            write_card(out, files, chosen.column_types)
    return written


def _counted(documents: Iterable[Document], filters: Filters, counts: Counter[str]) -> Iterator[Document]:
    for document in documents:
        if filters.passes(document.metadata):
            counts["kept"] += 1
            yield document
        else:
            counts["bare" if document.metadata.confidence is None else "filtered"] += 1


def _write(chosen: Format, documents: Iterable[Document], path: Path, language: str) -> None:
    with replacing(path) as file:
        chosen.write(documents, file)
    if chosen.companion:
        extension, text = chosen.companion
        with replacing(path.with_name(f"{language}.{extension}")) as file:
            file.write(os.fsencode(text(path, language)))


def _outcome(path: Path, counts: Counter[str]) -> str:
    parts = [f"{counts['kept']:,} document{'s' * (counts['kept'] != 1)}" if counts["kept"] else "not written"]
    if counts["filtered"]:
        parts.append(f"{counts['filtered']:,} filtered out")
    if counts["bare"]:
        parts.append(f"{counts['bare']:,} left out for having no record to filter by")
    if not counts["kept"] and path.exists():
        parts.append("the file of that name is from an earlier export")
    return f"{path}: {', '.join(parts)}"
