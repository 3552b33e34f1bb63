"""`rpavouk models`"""

import json
from pathlib import Path

import click

from rpavouk.cli.inputs import comma_separated, models_option
from rpavouk.errors import InputError

_FOLDER = click.Path(file_okay=False, path_type=Path)
_output = click.option("-o", "--output", type=_FOLDER, required=True, metavar="DIR", help="The folder to write to.")


@click.group("models", invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List, export, train and evaluate language models."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_models)


@command.command("list")
@models_option
def list_models(models: Path | None) -> None:
    """Print each model and its encodings."""
    from rpavouk import language

    for model in language.list_models(models):
        click.echo(f"{model.name:8} {' '.join(model.encodings)}")


@command.command(epilog="Example: rpavouk models export -o models --languages cs,sk")
@click.argument("folder", metavar="[DIR]", required=False, type=_FOLDER)
@click.option("-o", "--output", type=_FOLDER, metavar="DIR", help="The folder to write to.")
@click.option("--languages", metavar="cs,sk", callback=comma_separated, help="Only these.  [default: all]")
def export(folder: Path | None, output: Path | None, languages: tuple[str, ...]) -> None:
    """Write the bundled models as LANGUAGE.ENCODING.frq files."""
    from rpavouk.language.train import export_bundled

    if not (target := output or folder):
        raise click.UsageError("Name the folder to write to, with -o.")
    exported = export_bundled(target, languages)
    click.echo(f"Wrote the models of {len(exported)} languages to {target}", err=True)


@command.command(epilog="Example: rpavouk models train texts -o models --with-bundled")
@click.argument("texts", type=click.Path(path_type=Path))
@_output
@click.option("--encodings", metavar="cp1250,...", callback=comma_separated, help="Beside each language's usual ones.")
@click.option("--with-bundled", is_flag=True, help="Let the folder add to the bundled languages, not replace them.")
@click.option("--as-bundle", is_flag=True, help="For maintainers: write the files that the package ships.")
def train(texts: Path, output: Path, encodings: tuple[str, ...], with_bundled: bool, as_bundle: bool) -> None:
    """Make a model folder from UTF-8 texts called LANGUAGE.txt."""
    from rpavouk.language.train import (
        checked_codecs,
        find_texts,
        include_bundled,
        read_batches,
        train_language,
        write_bundle,
    )
    from rpavouk.segment import learning

    found, codecs = find_texts(texts), checked_codecs(encodings)
    output.mkdir(parents=True, exist_ok=True)
    if as_bundle:
        learning.write_bundled({name: learning.learn_list(read_batches(path)) for name, path in found.items()}, output)
        write_bundle(found, output)
        return
    for name, path in found.items():
        trained = train_language(name, path, output, codecs)
        (output / f"{name}.abbr").write_text(learning.learn_list(read_batches(path)), "utf-8")
        click.echo(f"{name}: {trained.words:,} words; {' '.join(trained.encodings)}", err=True)
    if with_bundled:
        include_bundled(output)


@command.command(epilog="Example: rpavouk models evaluate held-out --models models --lengths 10,30,100")
@click.argument("texts", type=click.Path(path_type=Path))
@models_option
@click.option("--among", metavar="cs,sk", callback=comma_separated, help="Use only these languages' models.")
@click.option("--lengths", default="10,20,30,50,100,300", callback=comma_separated, metavar="N,N", show_default=True)
@click.option("--samples", type=click.IntRange(1), default=500, show_default=True, help="Pieces of each text.")
@click.option("--all-encodings", is_flag=True, help="Try each piece in every encoding of its language.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each length.")
def evaluate(
    texts: Path,
    models: Path | None,
    among: tuple[str, ...],
    lengths: tuple[str, ...],
    samples: int,
    all_encodings: bool,
    as_json: bool,
) -> None:
    """Measure accuracy by text length, on UTF-8 texts called LANGUAGE.txt.

    Use texts that the models were not trained on. The confusion table sums all lengths.
    """
    from rpavouk.language import Recogniser, train

    if not lengths or not all(length.isdecimal() and int(length) for length in lengths):
        raise click.BadParameter("give numbers of characters, such as 10,30,100.", param_hint="--lengths")
    recogniser, found = Recogniser.load(models, among), train.find_texts(texts)
    results = train.evaluate(recogniser, found, map(int, lengths), samples, all_encodings=all_encodings)
    if not results:
        raise InputError(f"the texts in {texts} are shorter than --lengths.")
    click.echo("\n".join([json.dumps(r._asdict()) for r in results] if as_json else train.evaluation_tables(results)))
