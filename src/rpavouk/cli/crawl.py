"""`rpavouk crawl`, which is also what `rpavouk URL` runs."""

from pathlib import Path
from typing import Any

import click

from rpavouk.api.options import plan
from rpavouk.cli.config import URLS
from rpavouk.cli.corpus_options import COUNT, DURATION, FILE, FOLDER, PAUSE, corpus_options, models_here
from rpavouk.cli.grouping import GroupedCommand, group, option
from rpavouk.cli.progress import listening
from rpavouk.cli.running import run_to_end
from rpavouk.crawl.options import SCOPES, CrawlOptions

EXAMPLES = """\b
Examples:
  rpavouk example.org -o corpus --scope domain --max-pages 1000
  rpavouk --seeds seeds.txt -o czech --languages cs --tlds cz --clean --max-tokens 100M
  rpavouk example.org my-models/ -o corpus"""


@click.command("crawl", cls=GroupedCommand, epilog=EXAMPLES)
@click.argument("url", required=False)
@click.argument("frq_dir", required=False, type=FOLDER)
@group(
    "Where to go",
    option("--seeds", type=FILE, multiple=True, help="More start addresses, one a line."),
    option(
        "--scope",
        type=click.Choice(SCOPES, case_sensitive=False),
        help="Stay within the start pages' domain, host or folder.  [default: any]",
    ),
    option("--tlds", multiple=True, metavar="cz,sk", help="Stay within these top-level domains."),
    option("--include", multiple=True, metavar="REGEX", help="Follow only addresses that match one of these."),
    option("--exclude", multiple=True, metavar="REGEX", help="Follow no address that matches."),
    option(
        "--skip-extension", "skip_extensions", multiple=True, metavar="EXT", help="Skip these file name extensions too."
    ),
    option("--max-depth", type=click.IntRange(0), metavar="N", help="Go at most N links from a start page."),
    option("--max-pages-per-host", type=COUNT, help="Store at most N pages of one host."),
    option(
        "--tunnel",
        type=click.IntRange(0),
        metavar="N",
        help="Go on through N pages in a row that are outside --languages, or unknown.",
    ),
    option("--sitemaps", is_flag=True, help="Also read each host's sitemaps and feeds."),
    option(
        "--steering/--no-steering",
        default=None,
        help="With --languages, prefer what yields them and give up what does not.  [default: on]",
    ),
)
@group(
    "Fetching",
    option(
        "--delay",
        type=PAUSE,
        help=f"Seconds between requests to a host; 0 is for your own server.  [default: {CrawlOptions.delay:g}]",
    ),
    option("--ip-delay", type=PAUSE, help="Seconds between requests to an IP address.  [default: --delay]"),
    option("--timeout", type=DURATION, help=f"Seconds for one whole request.  [default: {CrawlOptions.timeout:g}]"),
    option(
        "--connections",
        type=click.IntRange(1),
        metavar="N",
        help=f"Pages under way at once.  [default: {CrawlOptions.connections}]",
    ),
    option("--contact", metavar="TEXT", help="Your e-mail address or web page, added to the User-Agent."),
    option("--user-agent", metavar="TEXT", help="The name to crawl under, also in robots.txt."),
    option("--allow-private", is_flag=True, help="Let public pages lead to private network addresses."),
    option("--retry-failed", is_flag=True, help="Try again what earlier runs could not fetch."),
    option("--warc", is_flag=True, help="Keep the pages as WARC files, for `rpavouk build`."),
)
@corpus_options
@click.pass_context
def command(
    ctx: click.Context,
    /,
    url: str | None,
    frq_dir: Path | None,
    seeds: tuple[Path, ...],
    output: Path,
    cluster: str | None,
    shards: int | None,
    quiet: bool,
    **options: Any,
) -> None:
    """Crawl from URL and write a tokenised corpus per language.

    Languages are those of the *.frq models in FRQ_DIR, or else in the current folder, or else the bundled ones.
    The same command again resumes.
    """
    from rpavouk.addresses import parse_start
    from rpavouk.crawl.crawler import crawl
    from rpavouk.crawl.seeds import read_seeds

    starts = [parse_start(each) for each in ([url] if url else ctx.meta.get(URLS, []))]
    starts += [start for path in seeds for start in read_seeds(path)]
    if not starts:
        raise click.UsageError("Give a URL to start from, or --seeds FILE.")
    options["models"] = frq_dir or options["models"] or models_here()
    job, crawl_options = plan(output, options)
    with listening(output, quiet=quiet) as listener:
        if cluster:
            from rpavouk.cluster.crawling import crawl_on_cluster

            run_to_end(crawl_on_cluster(cluster, shards, starts, job, crawl_options, listener))
        else:
            run_to_end(crawl(starts, job, crawl_options, listener))
