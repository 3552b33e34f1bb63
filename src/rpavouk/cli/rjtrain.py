"""`rjtrain`"""

import sys

import click

from rpavouk.cli import run


@click.command(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: rjtrain < czech.txt > cs.utf-8.frq",
)
@click.argument("language", required=False)
@click.version_option(package_name="rpavouk")
def command(language: str | None) -> None:
    """Learn one language in one encoding from the plain text on standard input.

    Writes each byte, pair and triple with its count and relative frequency. LANGUAGE is accepted and not needed.
    """
    from rpavouk.language.train import train_frq
    from rpavouk.markup import is_binary

    stream = sys.stdin.buffer
    if stream.isatty():
        raise click.UsageError("The text comes on standard input: rjtrain < text > LANGUAGE.ENCODING.frq")
    sys.stdout.buffer.writelines(train_frq(stream, is_binary=is_binary))


def main() -> None:
    run(command, "rjtrain")
