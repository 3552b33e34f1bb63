"""What steering gains: Czech tokens per request on a generated web in which a fifth of the hosts are Czech.

    python benchmarks/steering.py [--pages 10000] [--delay 0.2] [--affinity 0.6] [--outward 2] [--seed 1]

All crawls have `--languages cs`, the same start pages and the same `--max-pages`. The server counts the requests,
those for robots.txt and tdmrep.json included. Even `--no-steering` follows no link of a page in another language, so
a third crawl, which follows every link, shows how much that rule gains by itself.

The web's proportions are assumptions, not measurements. The result depends most on `--affinity` and `--outward`.
"""

import argparse
import itertools
import random
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from generated_web import Server, counts, html, origin, serving, start_crawl

RATIO_TARGET = 2.0
HOSTS_BY_LANGUAGE = {"cs": 200, "en": 480, "de": 160, "ru": 100, "sk": 60}
START_PAGES = 10
MEDIAN_PAGES, SIZE_SPREAD = 150, 1.5  # log-normal: a few hosts have tens of thousands of pages
MIXED_SHARE = 0.2  # of hosts, which have translations in a section of their own
CHILDREN, RELATED = 5, 4  # links of a page within its host, beside its menu
DEEP_SHARE, BROKEN_SHARE = 0.5, 0.1  # of links to other hosts
TOPICS = ("news", "articles", "archive")
CRAWLS = {"steering": [], "--no-steering": ["--no-steering"], "every link": ["--no-steering", "--tunnel=1000"]}


class Site(NamedTuple):
    languages: tuple[str, ...]  # its own, and that of its translations
    pages: int  # in each

    def path(self, language: str, number: int) -> str:
        section = "" if language == self.languages[0] else f"/{language}"
        return f"{section}/{TOPICS[number % len(TOPICS)]}/{number}" if number else f"{section}/"


class MixedWeb:
    """A link to another host keeps to its page's language with probability `affinity`, or else goes to any host.

    Either way, large hosts get more links.
    """

    def __init__(self, seed: int, affinity: float, outward: int) -> None:
        self._seed, self._affinity, rng = seed, affinity, random.Random(seed)
        self._most_outward = 2 * outward
        self.sites = []
        for language in [language for language, count in HOSTS_BY_LANGUAGE.items() for _ in range(count)]:
            second = rng.choice([other for other in HOSTS_BY_LANGUAGE if other != "en"]) if language == "en" else "en"
            languages = (language, second) if rng.random() < MIXED_SHARE else (language,)
            self.sites.append(Site(languages, 5 + int(MEDIAN_PAGES * rng.lognormvariate(0, SIZE_SPREAD))))
        self.hosts = len(self.sites)
        self._popularity = {
            language: list(itertools.accumulate(s.pages * (language in (None, *s.languages)) for s in self.sites))
            for language in (None, *HOSTS_BY_LANGUAGE)
        }

    def page(self, host: int, path: str, port: int) -> str | None:
        site = self.sites[host]
        if not (found := re.fullmatch(r"(?:/(\w\w))?/(?:\w+/(\d+))?", path)):
            return None
        language, number = found[1] or site.languages[0], int(found[2] or 0)
        if language not in site.languages or number >= site.pages:
            return None
        rng = random.Random(f"{self._seed} {host} {path}")
        menu, children = range(len(TOPICS) + 1), range(CHILDREN * number + 1, CHILDREN * (number + 1) + 1)
        inward = [*menu, *children, *rng.choices(range(site.pages), k=RELATED)]
        links = [site.path(language, other) for other in inward if other < site.pages]
        links += [site.path(other, number) for other in site.languages if other != language]
        links += [self._outward(rng, language, port) for _ in range(rng.randint(0, self._most_outward))]
        return html(rng, language, rng.randint(2, 8), links)

    def _outward(self, rng: random.Random, language: str, port: int) -> str:
        kept = language if rng.random() < self._affinity else None
        [host] = rng.choices(range(self.hosts), cum_weights=self._popularity[kept])
        site = self.sites[host]
        number = rng.randrange(site.pages) if rng.random() < DEEP_SHARE else 0
        if rng.random() < BROKEN_SHARE:
            number += site.pages
        return origin(host, port) + site.path(kept or site.languages[0], number)


def measure(name: str, server: Server, starts: list[str], options: list[str]) -> tuple[float, float]:
    """Wanted tokens per request, and per wanted page."""
    server.traffic.requests = server.traffic.page_requests = 0
    with tempfile.TemporaryDirectory() as scratch:
        if start_crawl(Path(scratch), starts, "--languages=cs", *options).wait():
            raise SystemExit("the crawl failed")
        counted, czech_pages = counts(Path(scratch)), counts(Path(scratch), "documents")["cs"]
    requests, tokens = server.traffic.requests, counted["wanted tokens"]
    rules = requests - server.traffic.page_requests
    print(f"{name:<14} {counted['pages']:>7,} {requests:>9,} {rules:>10,} {tokens:>11,} {tokens / requests:>12.1f}")
    return tokens / requests, tokens / czech_pages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=10_000, help="the budget of each crawl")
    parser.add_argument("--delay", type=float, default=0.2, help="per host; short, but it still makes hosts take turns")
    parser.add_argument("--affinity", type=float, default=0.6, help="the share of outward links kept to the language")
    parser.add_argument("--outward", type=int, default=2, help="a page's links to other hosts, on average")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    web, options = MixedWeb(arguments.seed, arguments.affinity, arguments.outward), [f"--max-pages={arguments.pages}"]
    options.append(f"--delay={arguments.delay}")
    czech = sum(site.pages for site in web.sites if "cs" in site.languages)
    print(f"{web.hosts:,} hosts, {sum(s.pages * len(s.languages) for s in web.sites):,} pages, {czech:,} in Czech")
    print("crawl            pages  requests  for rules   cs tokens  per request")
    with serving(web) as server:
        starts = [origin(host, server.port) for host in range(START_PAGES)]
        results = [measure(name, server, starts, options + more) for name, more in CRAWLS.items()]
    (steered, ceiling), (plain, _), (blind, _) = results
    print(f"ratio to --no-steering {steered / plain:.2f} (target: at least {RATIO_TARGET})")
    print(f"  it would be {ceiling / plain:.2f} if every request gave a Czech page")
    print(f"ratio to following every link {steered / blind:.2f}")


if __name__ == "__main__":
    main()
