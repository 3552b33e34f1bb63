"""`rpavouk extract`"""

import json
import sys
from pathlib import Path

import click

from rpavouk.cli.inputs import files_argument, models_option, open_files, read_at_most
from rpavouk.errors import InputError


@click.command("extract", epilog="Example: rpavouk extract --main-content page.html")
@files_argument
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each file.")
@click.option("--main-content", is_flag=True, help="Leave out menus, footers and the like.")
@models_option
def command(files: tuple[str, ...], as_json: bool, main_content: bool, models: Path | None) -> int:
    """Print the text of HTML files, a paragraph a line."""
    from rpavouk.document import MAX_DOCUMENT_BYTES
    from rpavouk.language import Recogniser
    from rpavouk.pipeline.extracting import extract

    recogniser, status = Recogniser.load(models), 0
    for name, stream in open_files(files):
        try:
            page = extract(read_at_most(stream, MAX_DOCUMENT_BYTES + 1), name, recogniser, main_content=main_content)
        except InputError as error:
            click.echo(f"rpavouk: {error}", err=True)
            status = 1
            continue
        record = {"source": name, "language": page.language, "encoding": page.encoding, "text": page.text}
        if line := json.dumps(record, ensure_ascii=False) if as_json else page.text:
            sys.stdout.buffer.write(f"{line}\n".encode())
    return status
