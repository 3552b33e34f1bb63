"""robots.txt and tdmrep.json as webmasters write them, and as busy servers give them."""

import json

import pytest
from web import Reply, redirect, stored

from rpavouk import api
from rpavouk.crawl.politeness import robots_loader
from rpavouk.crawl.robots import RobotsPolicy
from rpavouk.store.tables.hosts import RobotsFiles

TDMREP = "/.well-known/tdmrep.json"
RESERVATION = json.dumps([{"location": "/reserved", "tdm-reservation": 1}])


def policy(robots, agent=None, encoding="utf-8"):
    return RobotsPolicy(RobotsFiles(0, robots.encode(encoding), b""), agent)


@pytest.mark.parametrize(
    ("line", "agent", "is_ours"),
    [
        ("User-agent: rpavouk/1.0", None, True),
        ("user-agent:Rpavouk 1.0.0", None, True),
        ("User-agent: rpavouk/1.0.0 (text corpus builder) # from the log", None, True),
        ("User-agent: GPTBot, rpavouk, CCBot", None, True),
        ("User agent: rpavouk-1.0", None, True),
        ("User-agent: Mozilla/5.0 (compatible; UKbot/2.1)", "UKbot/3", True),
        ("User-agent: ukbot/1", "UKbot 2.0", True),
        ("User-agent: rpavouk-images", None, False),
        ("User-agent: rpavouk2", None, False),
        ("User-agent: otherbot # not rpavouk", None, False),
        ("User-agent: Big Crawler/1.0", "crawler", False),
    ],
)
def test_our_name_as_webmasters_write_it(line, agent, is_ours):
    assert policy(f"{line}\nDisallow: /a", agent).allows("http://h/a") != is_ours


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_files_with_a_byte_order_mark(encoding):
    rules = policy("\ufeffUser-agent: *\r\nDisallow: /a\r\n", encoding=encoding)
    rules.add_tdmrep(f"\ufeff{RESERVATION}".encode(encoding))

    assert not rules.allows("http://h/a")
    assert rules.labels("http://h/reserved") == ("tdm-reserved",)


@pytest.mark.parametrize(
    ("lines", "delay"),
    [
        ("Request-rate: 1/5", 5),
        ("Request-rate: 30/1m", 2),
        ("request-rate: 100 / 15M", 9),
        ("Request-rate: 20/h", 180),
        ("Request-rate: 1/10s 0800-1600\nRequest-rate: 5/1s 1600-0800", 10),
        ("Request-rate: 1/2s\nCrawl-delay: 7", 7),
        ("Request-rate: 0/1s\nRequest-rate: slow", 0),
        ("Allow: /\nUser-agent: SeznamBot\nRequest-rate: 1/9s", 0),
    ],
)
def test_the_slowest_rate_or_delay_of_our_group_holds(lines, delay):
    assert policy(f"User-agent: *\n{lines}").crawl_delay == delay


@pytest.fixture
def reserving(site, monkeypatch):
    monkeypatch.setattr(robots_loader, "FIRST_TDMREP_PAUSE", 0.05)
    site.add("/", site.add("/reserved"), site.add("/free"))
    site.routes[TDMREP] = RESERVATION
    return site


@pytest.mark.parametrize("failure", [Reply(status=429), Reply(status=500), Reply(status=503), None])
def test_a_reservation_holds_although_its_file_fails_at_first(reserving, out, failure):
    answers = [RESERVATION, failure, failure]
    reserving.routes[TDMREP] = lambda _: answers.pop()

    summary = api.crawl(reserving.url, out, delay=0, workers=1)

    assert stored(out) == [f"{reserving.url}/", f"{reserving.url}/free"]
    assert not summary.notes


def test_it_holds_although_robots_txt_covers_its_file(reserving, crawl, why):
    reserving.routes["/robots.txt"] = "User-agent: *\nDisallow: /.well-known/\nDisallow: /*.json$"

    crawl(reserving.url)

    assert why(f"{reserving.url}/reserved") == "tdm-reserved"


def test_after_several_tries_the_crawl_goes_on_and_says_so(reserving, out):
    reserving.routes[TDMREP] = Reply(status=500)

    summary = api.crawl(reserving.url, out, delay=0, workers=1)

    assert [hit.path for hit in reserving.log[1:6]] == [TDMREP] * 4 + ["/"]
    assert len(stored(out)) == 3
    assert "tdmrep.json could not be read" in summary.notes[0]
    assert f"{reserving.url} after 4 tries" in (out / ".rpavouk" / "run.log").read_text()


def test_the_copy_from_an_earlier_run_holds_then(reserving, out, why):
    api.crawl(reserving.url, out, delay=0.05, workers=1, max_depth=0)
    reserving.routes[TDMREP] = Reply(status=500)

    api.crawl(reserving.url, out, delay=0, workers=1)

    assert why(f"{reserving.url}/reserved") == "tdm-reserved"


@pytest.mark.parametrize("is_shared", [True, False])
def test_a_host_that_others_send_us_to_for_their_rules_is_treated_politely(new_site, out, is_shared):
    target, *sites = (new_site() for _ in range(7))
    target.fallback = "User-agent: *\nDisallow: /private"
    for site in sites:
        site.routes["/robots.txt"] = redirect(f"{target.url}/{'all' if is_shared else site.url[7:]}.txt")
    starts = [site.add("/", site.add("/private")) for site in sites]

    api.crawl(starts, out, delay=0.2, workers=1)

    assert stored(out) == sorted(starts)
    assert len(target.log) == (1 if is_shared else 6)
    assert target.log[-1].time - target.log[0].time >= 0.2 * (len(target.log) - 1)
