"""Servers as they are: compressed, encrypted, behind proxies, broken."""

import base64
import gzip
import os
import ssl
import sys

import brotli
import pytest
import trustme
from web import Reply, page, redirect, stored

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {"gzip": gzip.compress, "br": lambda data: brotli.compress(data, quality=1), "zstd": zstd.compress}


@pytest.mark.parametrize("coding", PACKERS)
def test_compressed_pages_are_read_and_bombs_are_not(site, crawl, out, why, coding):
    headers = {"Content-Encoding": coding}
    site.routes["/"] = Reply(PACKERS[coding](page("a", "/bomb").encode()), headers=headers)
    site.routes["/bomb"] = Reply(PACKERS[coding](b"a " * 20_000_000), headers=headers)

    crawl(site.url)

    assert coding in site.log[0].headers["Accept-Encoding"]
    assert stored(out) == [f"{site.url}/"]
    assert why(f"{site.url}/bomb") == "too-large"


def test_certificates_are_verified(new_site, crawl, out, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    right, wrong_name = new_site(tls=context), new_site(tls=context)
    start = right.add("/", wrong_name.add("/"))

    assert "TLS: " in crawl(start, status=1)
    crawl(start, env=os.environ | {"SSL_CERT_FILE": str(tmp_path / "ca.pem")})

    assert stored(out) == [start]
    assert not wrong_name.log


def test_a_proxy_gets_the_requests_and_international_names_in_punycode(new_site, crawl, out):
    proxy, direct = new_site(), new_site()
    url = "http://xn--hky-ela4t.localhost/"
    proxy.routes[url] = page("a")
    seeds = out.with_name("seeds.txt")
    seeds.write_text(f"háčky.localhost\n{direct.add('/')}")

    crawl("--seeds", seeds, env=os.environ | {"http_proxy": proxy.url, "no_proxy": "127.0.0.2"})

    assert stored(out) == [f"{direct.url}/", url]
    assert all(path.startswith(url) for path in proxy.paths)


def test_a_password_is_sent_to_its_host_and_kept_nowhere(new_site, crawl, out):
    site, other = new_site(), new_site()
    expected = f"Basic {base64.b64encode(b'me:s3cret').decode()}"
    content = page("a", other.add("/").replace("://", "://you:s3cret@"))
    site.routes["/"] = lambda request: content if request.headers["Authorization"] == expected else Reply(status=401)

    said = crawl(site.url.replace("://", "://me:s3cret@"))

    assert stored(out) == [f"{site.url}/", f"{other.url}/"]
    assert not any(hit.headers["Authorization"] for hit in other.log)
    assert "s3cret" not in said
    assert not any(b"s3cret" in path.read_bytes() for path in out.rglob("*") if path.is_file())


@pytest.mark.parametrize("detour", ["/", "/consent"])
def test_a_site_that_insists_on_a_cookie_gets_it_and_no_other_does(new_site, crawl, out, detour):
    site, other = new_site(), new_site()
    setting = redirect("/", **{"Set-Cookie": "ok=1; Path=/"})
    site.routes["/consent"] = setting
    refusal = setting if detour == "/" else redirect(detour)
    site.routes["/"] = lambda request: page("a", other.add("/")) if request.headers["Cookie"] == "ok=1" else refusal

    crawl(site.url)

    assert stored(out) == [f"{site.url}/", f"{other.url}/"]
    assert not any(hit.headers["Cookie"] for hit in other.log)


def test_failures_are_retried_and_then_given_a_fate(site, crawl, out, why):
    start = site.add("/", "/flaky", "/broken", "/gone", "/lost", "/picture", "/endless/0", "/dir")
    site.routes |= {
        "/flaky": lambda _: page("flaky") if site.paths.count("/flaky") > 1 else None,
        "/broken": Reply(page("error"), 500),
        "/lost": lambda _: None,
        "/picture": Reply(b"GIF89a", headers={"Content-Type": "image/gif"}),
        "/dir": redirect("/dir/"),
        "/dir/": page("dir"),
        **{f"/endless/{number}": redirect(f"/endless/{number + 1}") for number in range(30)},
    }

    crawl(start)

    assert stored(out) == [start, f"{start}dir/", f"{start}flaky"]
    fates = [why(start + name) for name in ("broken", "gone", "lost", "picture", "endless/10", "endless/11")]
    assert fates == ["http-error", "http-error", "fetch-failed", "not-text", "bad-redirect", "never met"]
    assert (site.paths.count("/broken"), site.paths.count("/gone")) == (3, 1)


def test_the_addresses_of_a_host_that_is_down_wait_for_the_next_run(new_site, crawl, out, why):
    site, down = new_site(), new_site()
    down.routes["/robots.txt"] = Reply(status=500)
    start = site.add("/", waiting := down.add("/"))

    assert "1 address waits" in crawl(start)
    assert (why(waiting), down.paths) == ("queued", [])
    del down.routes["/robots.txt"]
    crawl(start)

    assert stored(out) == [start, waiting]
