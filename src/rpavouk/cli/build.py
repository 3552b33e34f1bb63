"""`rpavouk build`"""

from pathlib import Path
from typing import Any

import click

from rpavouk.api.options import plan
from rpavouk.cli.corpus_options import corpus_options, models_here
from rpavouk.cli.grouping import GroupedCommand
from rpavouk.cli.progress import listening
from rpavouk.cli.running import run_to_end

EXAMPLES = """\b
Examples:
  rpavouk build corpus/warc -o cleaned --clean
  rpavouk build CC-MAIN-*.warc.gz saved-pages/ -o corpus
  rpavouk build wet/ --config czech.toml --cluster tcp://node1:8786"""


@click.command("build", cls=GroupedCommand, epilog=EXAMPLES)
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...", type=click.Path(path_type=Path))
@corpus_options
def command(
    inputs: tuple[Path, ...], output: Path, cluster: str | None, shards: int | None, quiet: bool, **options: Any
) -> None:
    """Make a corpus from WARC or WET files, folders and files.

    The options and the output are those of a crawl. The same command again resumes.
    """
    from rpavouk.archive.building import build

    options["models"] = options["models"] or models_here()
    job, _ = plan(output, options)
    with listening(output, quiet=quiet) as listener:
        if cluster:
            from rpavouk.cluster.building import build_on_cluster

            run_to_end(build_on_cluster(cluster, shards, inputs, job, listener))
        else:
            run_to_end(build(inputs, job, listener))
