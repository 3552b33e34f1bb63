"""A whole corpus into a folder, a file per language."""

import contextlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from rpavouk import system, tagged
from rpavouk.document import Document
from rpavouk.errors import CorpusError, InputError
from rpavouk.export import files
from rpavouk.export.dataset_card import Contents, write_card
from rpavouk.export.formats import FORMATS, WITH_MARKDOWN, Format
from rpavouk.export.output_file import replacing
from rpavouk.export.output_folder import replacing_folder
from rpavouk.export.sampling import Draw, Sampling, drawn
from rpavouk.messages import LOGGER, counted
from rpavouk.store.annotations import Annotations
from rpavouk.store.columns import WORD_FORMS
from rpavouk.store.reader import StoredCorpus
from rpavouk.store.removals import removals
from rpavouk.store.selection import (
    Filters,
    chosen_documents,
    chosen_languages,
    chosen_sizes,
    for_having_no,
    warn_of_passed_over,
)
from rpavouk.store.unknown import UnknownCorpus

UNKNOWN_NAME = "unknown-{}"  # of the file of the unknown documents that are closest to a language


def export(
    folder: Path,
    format_name: str,
    out: Path,
    filters: Filters,
    sampling: Sampling,
    tick: Callable[[], object],
    *,
    markdown: bool = False,
    unknown: bool = False,
) -> dict[Path, int]:
    """Write the documents that pass the filters and are drawn. Returns the files with the number of documents in each.

    A language that has none gets no file. `unknown` takes the documents in no known language instead of the others.
    """
    chosen, written = (WITH_MARKDOWN if markdown else FORMATS)[format_name], {}
    has_candidates, tokens = False, {}
    with (
        (UnknownCorpus if unknown else StoredCorpus)(folder) as corpus,
        Annotations(folder) if chosen.has_annotation and not unknown else contextlib.nullcontext() as annotations,
    ):
        if chosen.extension == "txt" and out.exists() and out.samefile(folder):
            raise InputError(f"plain text would replace the corpus files in {folder}. Choose another folder with -o.")
        if not unknown:
            warn_of_passed_over(corpus)
            _mention_unknown(folder)
        _warn_of_removed(corpus, out, chosen.extension)
        for language in chosen_languages(corpus, filters.languages):
            path = _path(corpus, out, language, chosen.extension)
            left_out: Counter[str | None] = Counter()
            counts: Counter[str] = Counter()
            with drawn(chosen_sizes(corpus, language, filters), sampling) as draw:
                documents = _counted(
                    chosen_documents(corpus, language, filters, left_out, draw.has if draw else None), counts, tick
                )
                if first := next(documents, None):
                    kept: Iterable[Document] = chain([first], documents)
                    names = annotations.names(language) if annotations else []
                    if annotations and names:
                        kept = _annotated(kept, annotations, [*names, *[WORD_FORMS] * chosen.has_word_forms], counts)
                    _write(chosen, kept, path, first.metadata.language, names)
                    written[path], tokens[path] = counts["kept"], counts["tokens"]
            has_candidates |= draw is not None and draw.candidates > 0
            LOGGER.info(_outcome(path, counts, left_out, draw))
            if lacking := counts["not annotated"]:
                LOGGER.warning(
                    f"{path}: {lacking:,} of {counted(counts['kept'], 'document')} {'has' if lacking == 1 else 'have'} "
                    "no annotation. `rpavouk annotate` adds it."
                )
            if draw and draw.problem:
                LOGGER.warning(f"{path}: {draw.problem}.")
    if not written:
        reason = f"it has no document in {'an unknown' if unknown else 'a known'} language"
        if has_candidates:
            reason = "no language has enough hosts for that share"
        elif not filters.takes_whole_languages:
            reason = "no document passes the filters"
        raise CorpusError(f"nothing was exported from {folder}: {reason}.")
    if chosen.column_types:
        _describe(
            out,
            corpus.known_languages,
            chosen.extension,
            chosen.column_types,
            Contents(written, tokens, filters.given | sampling.given),
        )
    return written


def _mention_unknown(folder: Path) -> None:
    if count := sum(1 for _ in tagged.unknown_files(folder)):
        LOGGER.info(f"Documents in no known language ({count:,}) are left out. --unknown exports them.")


def _describe(
    out: Path, languages: Iterable[str], extension: str, types: Mapping[str, str], contents: Contents
) -> None:
    """The card lists earlier exports' files too."""
    known = [path for language in languages if (path := system.file_in(out, f"{language}.{extension}")).is_file()]
    unknown = sorted(filter(Path.is_file, out.glob(f"{UNKNOWN_NAME.format('*')}.{extension}")), key=str)
    if known or unknown:
        write_card(out, known or unknown, unknown, types, contents)


def _warn_of_removed(corpus: StoredCorpus, out: Path, extension: str) -> None:
    """No new file replaces theirs."""
    gone = removals(corpus)["languages" if corpus.is_known else "unknown"].keys() - set(corpus.languages)
    for language in sorted(gone):
        if (path := _path(corpus, out, language, extension)).is_file():
            LOGGER.warning(f"{path} is from an earlier export. The corpus no longer has that language.")


def _path(corpus: StoredCorpus, out: Path, language: str, extension: str) -> Path:
    return system.file_in(out, f"{language if corpus.is_known else UNKNOWN_NAME.format(language)}.{extension}")


def _counted(documents: Iterable[Document], counts: Counter[str], tick: Callable[[], object]) -> Iterator[Document]:
    for document in documents:
        tick()
        counts["kept"] += 1
        counts["tokens"] += document.tokens
        yield document


def _annotated(
    documents: Iterable[Document], annotations: Annotations, names: Sequence[str], counts: Counter[str]
) -> Iterator[Document]:
    for document in documents:
        counts["not annotated"] += annotations.source_of(document) is None
        yield annotations.added_to(document, names)


def _write(chosen: Format, documents: Iterable[Document], path: Path, language: str, columns: Sequence[str]) -> None:
    with replacing(path) as file:
        if chosen.has_text_files:
            with replacing_folder(path.with_name(path.stem), Path(file.name)) as add_file:
                chosen.write(files.saved(documents, add_file), file)
        else:
            chosen.write(documents, file)
    if chosen.companion:
        extension, text = chosen.companion
        with replacing(path.with_name(f"{path.stem}.{extension}")) as file:
            file.write(os.fsencode(text(path, language, columns)))


def _outcome(path: Path, counts: Counter[str], left_out: Counter[str | None], draw: Draw | None) -> str:
    parts = [counted(counts["kept"], "document") if counts["kept"] else "not written"]
    if draw and counts["kept"]:
        parts[0] += f" drawn from {draw.candidates:,}"
        parts.append(f"{draw.tokens:,} tokens")
        if draw.largest_share:
            parts.append(f"at most {draw.largest_share:.1%} from one host")
    for field, count in left_out.items():
        parts.append(f"{count:,} left out {for_having_no(field)}" if field else f"{count:,} filtered out")
    if not counts["kept"] and path.exists():
        parts.append("the file of that name is from an earlier export")
    return f"{path}: {', '.join(parts)}"
