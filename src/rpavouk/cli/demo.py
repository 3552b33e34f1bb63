"""`rpavouk demo`"""

from pathlib import Path

import click

from rpavouk.cli.corpus_options import FOLDER
from rpavouk.cli.progress import listening
from rpavouk.cli.running import run_to_end

SHOWN_LINES = 14


@click.command("demo")
@click.option("-o", "--output", type=FOLDER, default="demo-corpus", show_default=True, metavar="DIR")
@click.option("--serve", type=click.IntRange(0, 65535), metavar="PORT", help="Only serve the site, until Ctrl-C.")
def command(output: Path, serve: int | None) -> None:
    """Crawl a small bundled multilingual site. Needs no network."""
    import threading

    from rpavouk import demo
    from rpavouk.report.page import write_report

    with demo.serving(serve or 0) as url:
        click.echo(f"Serving the demo site at {url}", err=True)
        if serve is not None:
            threading.Event().wait()
        with listening(output) as listener:
            run_to_end(demo.crawl_site(url, output, listener))
    click.echo("\nWhat the bytes were:")
    click.echo("\n".join(demo.encodings_table(output)))
    click.echo(f"\n{click.format_filename(output / 'cs.txt')} begins:")
    click.echo("\n".join(f"  {line}" for line in (output / "cs.txt").read_text("utf-8").splitlines()[:SHOWN_LINES]))
    click.echo(f"\nThe report: {click.format_filename(write_report(output))}")
