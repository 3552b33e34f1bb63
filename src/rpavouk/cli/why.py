"""`rpavouk why`"""

import contextlib
from pathlib import Path

import click

from rpavouk.errors import CorpusError


@click.command("why", epilog="Example: rpavouk why corpus example.org/about")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("url")
def command(folder: Path, url: str) -> None:
    """Tell what became of an address, and why."""
    from rpavouk.addresses import parse_start
    from rpavouk.corpus.state import open_for_reading
    from rpavouk.crawl.history import history

    address = parse_start(url).url
    if (db := open_for_reading(folder)) is None:
        raise CorpusError(f"{folder} holds no record of a crawl.")
    with contextlib.closing(db):
        steps = history(db, address)
        if not steps and "://" not in url:
            steps = history(db, address.replace("http:", "https:", 1))
    if not steps:
        click.echo(f"{address}\n  never met: no page whose links were read links to it")
    for step in steps:
        click.echo(f"{step.url}\n  {step.fate or 'queued'}: {step}")
        if step.parent:
            click.echo(f"  found on {step.parent}, at depth {step.depth}")
