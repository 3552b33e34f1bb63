"""The `rpavouk` command. Each subcommand is a module with a `command`, imported only when it is used."""

import gc
import importlib
import os
import sys

import click

from rpavouk import system
from rpavouk.cli.messages import say
from rpavouk.errors import RpavoukError
from rpavouk.messages import describe, listening
from rpavouk.version import VERSION

SECTIONS = {
    "In your browser": ["ui"],
    "Build a corpus": ["seeds", "crawl", "build", "demo"],
    "Use a corpus": ["report", "export", "why"],
    "Ask a corpus": ["search", "freq", "collocations", "keywords"],
    "Change a corpus": ["annotate", "remove", "restore"],
    "Single stages, for pipes": ["identify", "extract", "segment"],
    "Models": ["models"],
}
COMMANDS = [name for names in SECTIONS.values() for name in names]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = f"ask.{cmd_name}" if cmd_name in SECTIONS["Ask a corpus"] else cmd_name
        command: click.Command = importlib.import_module(f"{__name__}.{module}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A bare word is a mistyped command; an option, or anything like an address, starts a crawl.
        own_options = ("-h", "--help", "--version")
        if args and args[0] not in own_options and (not args[0].isalpha() or args[0] == "localhost"):
            args = ["crawl", *args]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(title):
                formatter.write_dl([(name, c.get_short_help_str(70)) for name, c in commands.items() if c])


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  rpavouk demo
  rpavouk example.org -o corpus --scope domain --max-pages 1000 --clean
  rpavouk search corpus 'pavouk*'""",
)
@click.version_option(VERSION)
def rpavouk() -> None:
    """From a URL to a tokenised UTF-8 corpus per language.

    `rpavouk URL [FRQ_DIR]` is short for `rpavouk crawl URL [FRQ_DIR]`.
    """


def run(command: click.Command, name: str) -> None:
    """Run a command; turn expected failures into one line and an exit status."""
    gc.set_threshold(20_000)  # we make few cycles, so looking for them often is wasted
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads would spin, and take a core from ours
    system.keep_freed_memory()
    system.prepare_streams()
    try:
        with listening(say):
            # Given the arguments, click does not expand them on Windows, where it would make files of the query `a*`.
            status = command.main(system.arguments(), name, standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except RpavoukError as error:
        click.echo(f"{name}: {error}", err=True)
        status = 1
    except OSError as error:
        if system.is_closed_pipe(error):
            # The reader has had enough. Python would complain again when it flushes stdout on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            click.echo(f"{name}: {describe(error)}", err=True)
        status = 1
    gc.freeze()  # or Python would search all objects for cycles as it ends
    sys.exit(status if isinstance(status, int) else 0)


def main() -> None:
    run(rpavouk, "rpavouk")
