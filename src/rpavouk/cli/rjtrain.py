"""`rjtrain`"""

import sys
from itertools import chain

import click

from rpavouk.cli import run
from rpavouk.errors import InputError

CHUNK_BYTES = 2**20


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
    from rpavouk.language.models import frq
    from rpavouk.markup import is_binary

    stream = sys.stdin.buffer
    if stream.isatty():
        raise click.UsageError("The text comes on standard input: rjtrain < text > LANGUAGE.ENCODING.frq")
    head = stream.read(CHUNK_BYTES).removeprefix(b"\xef\xbb\xbf")
    if is_binary(head):
        raise InputError("standard input is not plain text. If it is compressed, unpack it first.")
    if head.startswith((b"\xff\xfe", b"\xfe\xff")) or head[:2000].count(0) > 0.1 * len(head[:2000]):
        raise InputError("the text is UTF-16. Convert it first: iconv -f utf-16 -t utf-8")
    counts = frq.count(chain([head], iter(lambda: stream.read(CHUNK_BYTES), b"")))
    if not any(len(ngram) == 3 for ngram in counts):
        raise InputError("standard input holds no text to learn from.")
    sys.stdout.buffer.writelines(frq.lines(counts))


def main() -> None:
    run(command, "rjtrain")
