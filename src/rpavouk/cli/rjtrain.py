"""`rjtrain`"""

import sys

import click

from rpavouk.api.models import frq_lines
from rpavouk.cli import run
from rpavouk.version import VERSION


@click.command(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: rjtrain < czech.txt > cs.utf-8.frq",
)
@click.argument("language", required=False)
@click.version_option(VERSION)
def command(language: str | None) -> None:
    """Learn one language in one encoding from the plain text on standard input.

    Writes each byte, pair and triple with its count and relative frequency. LANGUAGE is accepted and not needed.
    """
    stream = sys.stdin.buffer
    if stream.isatty():
        raise click.UsageError("The text comes on standard input: rjtrain < text > LANGUAGE.ENCODING.frq")
    sys.stdout.buffer.writelines(frq_lines(stream, "standard input"))


def main() -> None:
    run(command, "rjtrain")
