"""Start addresses as people type them, and where they lead."""

import ssl

import pytest
import trustme
from web import Reply, redirect, stored

from rpavouk import api
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.typed_starts import TypedStarts
from rpavouk.document import Fate
from rpavouk.fetch import dns
from rpavouk.fetch.links import parse_start
from rpavouk.fetch.network import Network
from rpavouk.fetch.protocol import Body, Failure, Redirect, RetryPolicy
from rpavouk.store.tables.queue import Address

REFUSED = Failure(Fate.FETCH_FAILED, "connection refused", RetryPolicy.HOST)
MISSING = Failure(Fate.HTTP_ERROR, "HTTP 404", status=404)
TEXT = Body("<p>Dobrý den, vítáme vás na stránkách naší obecní knihovny a přejeme příjemné čtení.".encode())


@pytest.fixture(autouse=True)
def names_on_loopback(monkeypatch):
    monkeypatch.setattr(dns, "_look_up", lambda _: ["127.0.0.1"])


@pytest.fixture
def mocked(monkeypatch, out):
    """Crawls a mock, as the standard ports are not a test's to take. Returns the addresses that were asked for."""

    def run(typed, answer):
        asked = []

        async def fetch(_, request):
            asked.append(request.url)
            return answer(request.url)

        monkeypatch.setattr(Network, "fetch", fetch)
        api.crawl(typed, out, delay=0, workers=1)
        return asked

    return run


def served(url):
    return TEXT if url.endswith("/") else MISSING


def moved(url, origin):
    return Redirect(f"{origin}/{url.split('/', 3)[3]}", False, False)


def test_a_typed_domain_goes_to_https_and_reads_each_file_of_rules_once(mocked, out, why):
    home = "https://www.a.test"

    asked = mocked("a.test", lambda url: served(url) if url.startswith(home) else moved(url, home))

    paths = ["/robots.txt", "/.well-known/tdmrep.json", "/"]
    assert asked == [origin + path for path in paths for origin in ("https://a.test", home)]
    assert stored(out) == [f"{home}/"]
    assert why("a.test") == "redirect"


@pytest.mark.parametrize(
    "over_https",
    [
        lambda _: REFUSED,
        lambda _: Failure(Fate.FETCH_FAILED, "TLS: wrong name", RetryPolicy.CERTIFICATE),
        lambda _: MISSING,
        lambda url: moved(url, "http://a.test"),
        lambda url: moved(url, "http://a.test") if url.endswith("/") else MISSING,
    ],
)
def test_it_stays_with_http_if_https_does_not_serve_it(mocked, out, over_https):
    mocked("a.test", lambda url: over_https(url) if url.startswith("https") else served(url))

    assert stored(out) == ["http://a.test/"]


def test_a_scheme_that_was_typed_is_kept(mocked):
    assert not any(url.startswith("https") for url in mocked("http://a.test", served))


def test_a_typed_port_may_be_one_for_tls(new_site, crawl, out, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    start = new_site(tls=context).add("/")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))

    crawl(start.removeprefix("https://"))

    assert stored(out) == [start]


def test_status_400_on_a_typed_port_hints_at_tls():
    typed = TypedStarts([start := parse_start("a.test:8443")])
    host, address = Host(1, "http://a.test:8443"), Address(1, start.url, None, *[0] * 9)

    assert not typed.is_to_try_https(host, address)
    assert typed.hints_at_https(address, Failure(Fate.HTTP_ERROR, "HTTP 400", status=400))
    assert typed.is_to_try_https(host, address)


def test_the_summary_names_tls_and_does_not_advise_another_run(new_site, crawl):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.2").configure_cert(context)
    site, untrusted = new_site(), new_site(tls=context)

    said = crawl(site.add("/", untrusted.add("/")))

    assert "1 address waits on hosts with which TLS failed" in said
    assert "--insecure" in said
    assert "Run again" not in said


def test_a_start_page_that_leads_to_a_third_party_lets_only_that_host_in(site, out):
    dead, landing, sibling = (f"http://{name}:{site.port}" for name in ("dead.test", "shop.big.test", "blog.big.test"))
    site.routes["/"] = redirect(f"{landing}/parked")
    site.add("/parked", "/offer", f"{sibling}/post")
    site.add("/offer", f"{sibling}/second")
    site.add("/post")
    site.fallback = Reply(status=404)
    options = {"scope": "domain", "delay": 0, "workers": 1}

    summary = api.crawl(dead, out, max_pages=1, **options)
    api.crawl(dead, out, **options)

    assert f"{dead}/ redirects to another domain. Only the host shop.big.test has joined the scope." in summary.notes
    assert stored(out) == [f"{landing}/offer", f"{landing}/parked"]

    api.crawl([dead, f"{landing}/parked"], out, **options)

    assert f"{sibling}/post" in stored(out)
