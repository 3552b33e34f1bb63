"""`rpavouk extract`"""

import json
import sys
from pathlib import Path

import click

from rpavouk.cli.inputs import files_argument, models_option, open_files, strictness_option
from rpavouk.cli.messages import say
from rpavouk.errors import InputError

JSON_KEYS = ("language", "encoding", "headline", "published", "author", "canonical", "text")


@click.command("extract", epilog="Example: rpavouk extract --main-content page.html")
@files_argument
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each file.")
@click.option("--main-content", is_flag=True, help="Leave out menus, footers and the like.")
@models_option
@strictness_option
def command(files: tuple[str, ...], as_json: bool, main_content: bool, models: Path | None, strictness: str) -> int:
    """Print the text of HTML, text, PDF or office files, a paragraph a line."""
    from rpavouk.api.streams import Stages

    stages, status = Stages(models, strictness=strictness), 0
    for name, stream in open_files(files):
        try:
            page = stages.extract_stream(stream, name, main_content=main_content)
        except InputError as error:
            say(f"rpavouk: {error}")
            status = 1
            continue
        record = {"source": name} | {key: getattr(page, key) for key in JSON_KEYS}
        if line := json.dumps(record, ensure_ascii=False) if as_json else page.text:
            sys.stdout.buffer.write(f"{line}\n".encode())
    return status
