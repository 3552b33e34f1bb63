"""Whether a large crawl keeps its memory and its rate, and how soon it resumes.

    python benchmarks/scale.py [--pages 200000] [--workers 2]

Each page of the generated web is small and links to eleven new addresses, so ten stay queued for each that is fetched.
A crawl of a tenth the size, on a tenth of the hosts, gives the rate to compare with. Rates count from the first page
request, so that starting up does not count against the small crawl. Memory is that of the command and its workers.
"""

import argparse
import contextlib
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from generated_web import Server, counts, html, origin, serving, start_crawl

MEGABYTES_TARGET, RATE_TARGET, RESUME_TARGET = 500, 0.8, 5.0
PAGES_PER_HOST = 40
MENU = ["/", "/news/", "/about/", "/contact/"]
INWARD, OUTWARD = 9, 2  # new links of a page
SAMPLE_SECONDS = 0.25
SECONDS_BEFORE_KILL = 8.0


class EndlessWeb(NamedTuple):
    hosts: int

    def page(self, host: int, path: str, port: int) -> str:
        rng = random.Random(f"{host} {path}")
        sites = [""] * INWARD + [origin(rng.randrange(self.hosts), port) for _ in range(OUTWARD)]
        links = [f"{site}/news/{rng.randrange(2000, 2026)}/story-number-{rng.getrandbits(40)}.html" for site in sites]
        return html(rng, ("cs", "en", "de", "ru")[host % 4], 2, MENU + links)


class Usage(NamedTuple):
    rss: float  # MB
    pss: float
    cpu: float  # seconds


def usage(pid: int) -> Usage:
    """Of a process and its children."""
    rss = pss = ticks = 0
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        tasks = Path(f"/proc/{pid}/task").iterdir()
        for each in [pid, *(child for task in tasks for child in (task / "children").read_text().split())]:
            ticks += sum(map(int, Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:13]))
            sizes = dict(line.split()[:2] for line in Path(f"/proc/{each}/smaps_rollup").read_text().splitlines())
            rss, pss = rss + int(sizes.get("Rss:", 0)), pss + int(sizes.get("Pss:", 0))
    return Usage(rss * 1024 / 1e6, pss * 1024 / 1e6, ticks / os.sysconf("SC_CLK_TCK"))


@contextlib.contextmanager
def crawling(folder: Path, server: Server, options: list[str]) -> Iterator[tuple[subprocess.Popen[bytes], float]]:
    """The process, once it has asked for a page, and the seconds that this took. At the end it gets SIGKILL."""
    before = None
    while before != (before := server.traffic.page_requests):  # an earlier crawl's requests may still be arriving
        time.sleep(0.5)
    started = time.perf_counter()
    with start_crawl(folder, [origin(0, server.port)], "--delay=0", *options) as process:
        try:
            while server.traffic.page_requests == before:
                if process.poll() is not None:
                    raise SystemExit("the crawl asked for no page")
                time.sleep(0.005)
            yield process, time.perf_counter() - started
        finally:
            process.kill()


def measure(folder: Path, server: Server, pages: int, options: list[str]) -> tuple[float, float, float]:
    """Pages per second and per CPU second, and the peak of RSS."""
    with crawling(folder, server, [f"--max-pages={pages}", *options]) as (process, _):
        started, samples = time.perf_counter(), []
        while process.poll() is None:
            samples.append(usage(process.pid))
            time.sleep(SAMPLE_SECONDS)
        seconds = time.perf_counter() - started
    if process.returncode or (counted := counts(folder))["pages"] != pages:
        raise SystemExit("the crawl failed")
    rss, pss, cpu = map(max, zip(*samples, strict=True))
    rate, cpu_rate = pages / seconds, pages / (cpu - samples[0].cpu)
    print(f"{pages:>9,} {counted['queued']:>10,} {rate:>8,.0f} {cpu_rate:>12,.0f} {rss:>7.0f} {pss:>7.0f}", flush=True)
    return rate, cpu_rate, rss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=200_000)
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    options, results = [f"--workers={arguments.workers}"], []
    print("    pages     queued  pages/s  pages/CPU s  RSS MB  PSS MB")
    for pages in (arguments.pages // 10, arguments.pages):
        with tempfile.TemporaryDirectory() as scratch, serving(EndlessWeb(pages // PAGES_PER_HOST + 1)) as server:
            results.append(measure(Path(scratch), server, pages, options))
            if pages == arguments.pages:
                with crawling(Path(scratch), server, options) as (_, after_stop):
                    time.sleep(SECONDS_BEFORE_KILL)
                with crawling(Path(scratch), server, options) as (_, after_kill):
                    pass
    (small_rate, small_cpu_rate, _), (rate, cpu_rate, rss) = results
    print(f"memory {rss:.0f} MB (target: under {MEGABYTES_TARGET})")
    shares = f"{rate / small_rate:.2f} per second, {cpu_rate / small_cpu_rate:.2f} per CPU second"
    print(f"rate against the small crawl's {shares} (target: at least {RATE_TARGET})")
    print(f"resumes in {after_stop:.1f} s, after kill -9 in {after_kill:.1f} s (target: within {RESUME_TARGET:g})")


if __name__ == "__main__":
    main()
