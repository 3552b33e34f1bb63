"""`rpavouk export`"""

from functools import partial
from pathlib import Path

import click

from rpavouk.cli.inputs import comma_separated
from rpavouk.document import NO_AI_TRAINING, TDM_RESERVED


@click.command(
    "export",
    epilog="""\b
Formats:
  vert     xx.vert and xx.registry, for (No)Sketch Engine
  cwb      xx.vrt and xx.encode.sh, for the Corpus Workbench
  conllu   xx.conllu, for taggers and parsers
  jsonl    xx.jsonl, a record per document
  parquet  xx.parquet, the same records (needs rpavouk[parquet])
  text     xx.txt, a sentence a line
  tei      xx.xml, TEI P5
  freq     xx.tsv, word frequencies

\b
Examples:
  rpavouk export corpus --format conllu -o ud --languages cs,sk
  rpavouk export corpus --format jsonl -o open --licence 'CC BY,CC0' --without-label no-ai-training""",
)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "-f",
    "--format",
    "format_name",
    required=True,
    metavar="FORMAT",
    type=click.Choice(["vert", "cwb", "conllu", "jsonl", "parquet", "text", "tei", "freq"]),
    help="One of the formats below.",
)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT",
    type=click.Path(path_type=Path, file_okay=False),
    help="The folder for the files, one per language.",
)
@click.option("--languages", "--language", metavar="cs,sk", callback=comma_separated, help="Only these languages.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Only documents whose language is at least this certain.",
)
@click.option(
    "--licence",
    "--license",
    "licences",
    multiple=True,
    metavar="NAMES",
    help="Only documents under one of these licences, such as 'CC BY,CC0', or under 'any' that is stated.",
)
@click.option(
    "--without-label",
    "labels",
    multiple=True,
    type=click.Choice([TDM_RESERVED, NO_AI_TRAINING]),
    help="Leave out documents with this opt-out. May be repeated.",
)
def command(
    folder: Path,
    format_name: str,
    output: Path,
    languages: tuple[str, ...],
    min_confidence: float | None,
    licences: tuple[str, ...],
    labels: tuple[str, ...],
) -> None:
    """Write a corpus in the format of your next tool."""
    from rpavouk.export.exporting import export
    from rpavouk.export.selection import Filters

    names = tuple(name.strip() for value in licences for name in value.split(","))
    if not all(names):
        raise click.BadParameter("a licence's name is empty.", param_hint="--licence")
    export(
        folder, format_name, output, Filters(languages, min_confidence, names, labels), partial(click.echo, err=True)
    )
