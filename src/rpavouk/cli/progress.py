"""Telling the user how a run is going: live on a terminal, a line now and then elsewhere, and a closing summary."""

import contextlib
import sys
from collections.abc import Iterator, Mapping
from datetime import timedelta
from pathlib import Path

import click

from rpavouk.document import Fate
from rpavouk.runner.job import Listener, Summary

FIRST_LINE_AFTER, LONGEST_GAP = 5.0, 300.0  # seconds
LIVE_LANGUAGES = 8


def say(message: str) -> None:
    click.echo(message, err=True)


def status_line(summary: Summary) -> str:
    rate = summary.pages_this_run / max(summary.seconds, 1e-3)
    stored = summary.fates.get(Fate.STORED, 0)
    elapsed = timedelta(seconds=round(summary.seconds))
    return f"{elapsed}  {stored:,} pages stored, {summary.queued:,} queued, {rate:,.1f} pages/s"


def _largest(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def closing_summary(summary: Summary, folder: Path) -> str:
    lines = [
        f"Stored in {click.format_filename(folder)}:"
        if summary.tokens
        else "No document in a known language was stored."
    ]
    for language, tokens in _largest(summary.tokens):
        documents = summary.documents[language]
        lines.append(f"  {language + '.txt':<9}{documents:>9,} document{' s'[documents != 1]}{tokens:>14,} tokens")
    if unknown := summary.fates.get(Fate.UNKNOWN_LANGUAGE):
        lines.append(f"  {'neznamy-*':<9}{unknown:>9,} in no known language")
    if dropped := [item for item in _largest(summary.fates) if item[0] not in (Fate.STORED, Fate.UNKNOWN_LANGUAGE)]:
        lines += ["Not stored:", *(f"  {n:>9,}  {fate}: {Fate(fate).meaning}" for fate, n in dropped)]
    if summary.dropped_paragraphs:
        lines += [
            "Paragraphs dropped:",
            *(f"  {n:>9,}  {reason}" for reason, n in _largest(summary.dropped_paragraphs)),
        ]
    ending = {None: "Done", "interrupt": "Interrupted"}.get(summary.stopped_by, f"Stopped by --{summary.stopped_by}")
    again = f" {summary.queued:,} addresses are queued;" if summary.queued else ""
    resume = f"{again or ''} {'t' if again else 'T'}he same command resumes." if summary.stopped_by else ""
    if summary.stopped_by in ("max-pages", "max-tokens"):
        resume = f"{again} {'r' if again else 'R'}aise the limit to go on."
    return "\n".join([*lines, f"{ending} after {summary.seconds:,.1f} s.{resume}", *summary.notes])


@contextlib.contextmanager
def listening(folder: Path, *, quiet: bool = False) -> Iterator[Listener]:
    if quiet:
        yield Listener()
        return
    with _live() if sys.stderr.isatty() else contextlib.nullcontext(_plain()) as listener:

        def finished(summary: Summary) -> None:
            listener.finished(summary)
            say(closing_summary(summary, folder))

        yield Listener(listener.message, listener.progress, finished)


def _plain() -> Listener:
    due = FIRST_LINE_AFTER

    def progress(summary: Summary) -> None:
        nonlocal due
        if summary.seconds >= due:
            due = summary.seconds + min(summary.seconds, LONGEST_GAP)
            tokens = ", ".join(f"{language} {n:,}" for language, n in _largest(summary.tokens)[:LIVE_LANGUAGES])
            say(f"{status_line(summary)}; tokens: {tokens or 'none yet'}")

    return Listener(say, progress)


@contextlib.contextmanager
def _live() -> Iterator[Listener]:
    from rich.console import Console, Group
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table
    from rich.text import Text

    def progress(summary: Summary) -> None:
        table, ranked = Table.grid(padding=(0, 2)), _largest(summary.tokens)
        for language, tokens in ranked[:LIVE_LANGUAGES]:
            bar = ProgressBar(ranked[0][1], tokens, width=24, finished_style="cyan", complete_style="cyan")
            table.add_row(Text(language), bar, Text(f"{tokens:,} tokens", justify="right"))
        if more := len(ranked[LIVE_LANGUAGES:]):
            table.add_row("", Text(f"and {more} more"))
        live.update(Group(Text(status_line(summary), style="bold"), table))

    with Live(console=Console(stderr=True), transient=True, refresh_per_second=4) as live:
        yield Listener(
            lambda message: live.console.print(Text(message), soft_wrap=True), progress, lambda _: live.stop()
        )
