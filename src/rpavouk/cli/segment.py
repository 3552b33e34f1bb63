"""`rpavouk segment`"""

import sys
from itertools import chain
from pathlib import Path

import click

from rpavouk.cli.inputs import files_argument, models_option, open_files
from rpavouk.document import LEVELS, Level


@click.command("segment", epilog="Example: rpavouk segment --language cs --format conllu text.txt")
@files_argument
@click.option("--language", metavar="xx", help="The text's language.  [default: recognise it]")
@click.option("--lines", is_flag=True, help="Take each line for a paragraph, as `rpavouk extract` writes them.")
@click.option("--lang-tags", type=click.Choice(LEVELS, case_sensitive=False), help="Mark languages down to this level.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["tagged", "conllu", "vert", "jsonl"], case_sensitive=False),
    default="tagged",
    show_default=True,
)
@click.option(
    "--abbreviations",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="More abbreviations, one a line.",
)
@models_option
def command(
    files: tuple[str, ...],
    language: str | None,
    lines: bool,
    lang_tags: Level | None,
    form: str,
    abbreviations: tuple[Path, ...],
    models: Path | None,
) -> None:
    """Split plain text into words and sentences.

    A blank line separates paragraphs, unless --lines is given.
    """
    from rpavouk.export.sentences import render
    from rpavouk.language import Recogniser
    from rpavouk.pipeline.streams import blocks, labelled
    from rpavouk.segment import Segmenter
    from rpavouk.tagged.writer import Tagger

    recogniser, tagger = Recogniser.load(models), Tagger(Segmenter([*filter(None, [models]), *abbreviations]))
    language = language and recogniser.spelling_of(language)
    for number, (name, stream) in enumerate(open_files(files), 1):
        texts = (text for text, _ in blocks(stream, name, recogniser, "\n" if lines else "\n\n"))
        parts = (labelled(t.replace("\n", "\n\n") if lines else t, recogniser, language, lang_tags) for t in texts)
        if first := next((part for part in parts if part[1]), None):
            pieces = (b"".join(tagger.tagged(paragraphs, lang_tags)) for _, paragraphs in chain([first], parts))
            sys.stdout.buffer.writelines(render(pieces, form, name, lang_tags and first[0], number))
