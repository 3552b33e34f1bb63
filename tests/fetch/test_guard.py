"""127.0.0.1 plays a public address here, and the rest of loopback the private network."""

import asyncio

import pytest
from web import redirect, stored

from rpavouk.api import crawl
from rpavouk.fetch import guard


@pytest.fixture
def dns(monkeypatch):
    table = {}
    monkeypatch.setattr(guard, "is_public", lambda ip: ip == "127.0.0.1")
    monkeypatch.setattr("rpavouk.fetch.dns._look_up", lambda name: table[name]())
    monkeypatch.setattr("rpavouk.fetch.dns.LIFETIME", -1)
    return table


@pytest.mark.parametrize(
    "ip",
    [
        *("127.0.0.2", "10.1.2.3", "169.254.0.7", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *("::1", "fe80::1%eth0", "fc00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_these_are_not_public(ip):
    assert not guard.is_public(ip)


@pytest.mark.parametrize("ip", ["147.251.5.1", "2001:718::1", "64:ff9b::93fb:501"])
def test_these_are(ip):
    assert guard.is_public(ip)


def test_no_route_leads_from_a_public_page_to_a_private_address(new_site, out, dns):
    public, private = new_site(), new_site()
    secret = private.add("/")
    dns["inside.test"] = lambda: ["127.0.0.2"]
    answers = iter([["127.0.0.1"]])
    dns["turncoat.test"] = lambda: next(answers, ["127.0.0.2"])
    hosts = ["0x7f.2", "inside.test", "turncoat.test"]
    links = [f"http://{host}:{private.port}/" for host in hosts]
    start = public.add("/", *links, f"ftp://127.0.0.2:{private.port}/", "/redirect")
    public.routes |= {"/redirect": redirect(f"{secret}?r"), "/.well-known/tdmrep.json": redirect(secret)}

    summary = crawl(start, out, delay=0, workers=1)

    assert not private.log
    assert stored(out) == [start]
    assert summary.fates["private-address"] >= 4

    crawl(start, out, delay=0, workers=1, allow_private=True, timeout=1, max_pages=2)

    assert len(stored(out)) == 2


def test_a_private_start_may_lead_to_private_hosts_but_not_by_way_of_a_public_one(new_site, out, dns):
    public, start, neighbour, hidden = (new_site() for _ in range(4))
    url = start.add("/", neighbour.add("/"), public.add("/", hidden.add("/")))

    async def in_a_notebook():
        return crawl(url, out, delay=0, workers=1)

    asyncio.run(in_a_notebook())

    assert stored(out) == [f"{site.url}/" for site in (public, start, neighbour)]
    assert not hidden.log


def test_a_name_that_only_looks_like_an_ip_address_is_a_name(site, out, monkeypatch):
    monkeypatch.setattr("rpavouk.fetch.dns._look_up", lambda _: ["127.0.0.1"])
    start = site.add("/", f"http://127.0.0.1..:{site.port}/a")
    site.add("/a")

    crawl(start, out, delay=0, workers=1)

    assert len(stored(out)) == 2
