"""`rpavouk segment`"""

import sys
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
    from rpavouk.api.streams import Stages

    stages = Stages(models, abbreviations=abbreviations)
    sys.stdout.buffer.writelines(stages.segment_streams(open_files(files), language, lang_tags, form, by_lines=lines))
