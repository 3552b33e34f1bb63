"""Old cipher suites and incomplete chains are read; what a browser distrusts is not."""

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from fetch.authorities import issue, showing
from fetch.wire import LOOPS, fetch, fetch_all, whole
from web import Reply, redirect, stored

from rpavouk.fetch import dns, guard
from rpavouk.fetch.http.issuers import MAX_FILES
from rpavouk.fetch.links import parse_start
from rpavouk.fetch.protocol import RetryPolicy

HELLO = whole(b"hello")


def is_tls_failure(response):
    return response.retry == RetryPolicy.CERTIFICATE and response.detail.startswith("TLS: ")


@pytest.mark.parametrize("ciphers", ["AES128-GCM-SHA256", "AES256-SHA", "AES128-SHA", "ECDHE-RSA-AES128-SHA"])
def test_the_old_suites_of_browsers_are_spoken(serve, root, ciphers):
    leaf = issue("127.0.0.1", root, key=rsa.generate_private_key(65537, 2048))

    assert fetch(serve(HELLO, tls=showing(leaf, ciphers=ciphers)).url).data == b"hello"


@pytest.mark.parametrize("run", LOOPS)
def test_a_chain_needs_no_key_identifiers(serve, root, run):
    middle = issue("Middle", root)

    assert fetch(serve(HELLO, tls=showing(issue("127.0.0.1", middle), middle)).url, run=run).data == b"hello"


FILES = {
    "DER": lambda middle, _: middle.der,
    "PEM": lambda middle, _: middle.pem,
    "PKCS7": lambda *both: pkcs7.serialize_certificates([each.certificate for each in both], Encoding.DER),
}


@pytest.mark.parametrize("form", FILES)
def test_a_missing_intermediate_is_fetched_once_for_all_its_hosts(serve, site, root, form):
    middle = issue("Middle", root)
    site.routes |= {"/old": redirect("/ca"), "/ca": Reply(FILES[form](middle, root), headers={"Content-Type": "a/b"})}
    ips = ["127.0.0.2", "127.0.0.3"]
    first, second = (serve(HELLO, ip, showing(issue(ip, middle, issuer_at=f"{site.url}/old"))) for ip in ips)

    assert [each.data for each in fetch_all([first.url, second.url, first.url])] == [b"hello"] * 3
    assert site.paths == ["/old", "/ca"]
    assert (first.connections, len(first.requests)) == (4, 2)  # one handshake fails, and one shows the certificate


@pytest.mark.parametrize("missing", [MAX_FILES, MAX_FILES + 1])
def test_only_so_many_missing_certificates_are_fetched(serve, site, root, missing):
    issuer, issuer_at = root, None
    for number in range(missing):
        issuer = issue(f"Middle {number}", issuer, issuer_at=issuer_at)
        site.routes[f"/{number}"], issuer_at = issuer.der, f"{site.url}/{number}"

    response = fetch(serve(HELLO, tls=showing(issue("127.0.0.1", issuer, issuer_at=issuer_at))).url)

    assert response.data == b"hello" if missing == MAX_FILES else is_tls_failure(response)
    assert len(site.paths) == MAX_FILES


@pytest.mark.parametrize("issuer_name", ["Own Root", "OWN   root", "Root", "Somebody Else"])
def test_a_fetched_certificate_is_never_trusted_for_itself(serve, site, root, issuer_name):
    site.routes["/ca"] = (own := issue("Own Root", issuer_name=issuer_name)).der
    server = serve(HELLO, tls=showing(issue("127.0.0.1", own, issuer_at=f"{site.url}/ca")))

    assert all(map(is_tls_failure, fetch_all([server.url] * 2)))
    assert (site.paths, server.requests) == (["/ca"], [])


@pytest.mark.parametrize("file", [b"", b"<html>", b"\x30\x82" * 99, bytes(2**20)], ids=len)
def test_a_file_without_a_certificate_leaves_the_first_error(serve, site, root, file):
    site.routes["/ca"] = file
    server = serve(HELLO, tls=showing(issue("127.0.0.1", issue("Middle", root), issuer_at=f"{site.url}/ca")))

    assert fetch(server.url).detail == "TLS: unable to get local issuer certificate"


def test_a_public_certificate_cannot_lead_to_a_private_address(serve, new_site, root, monkeypatch):
    monkeypatch.setattr(guard, "is_public", lambda ip: ip == "127.0.0.1")
    public, private, middle = new_site(), new_site(), issue("Middle", root)
    public.routes["/ca"], private.routes["/ca"] = redirect(f"{private.url}/ca"), middle.der
    servers = [
        serve(HELLO, tls=showing(issue("127.0.0.1", middle, issuer_at=f"{s.url}/ca"))) for s in (public, private)
    ]

    assert all(map(is_tls_failure, fetch_all([server.url for server in servers], may_be_private=False)))
    assert (public.paths, private.log) == (["/ca"], [])


@pytest.mark.parametrize("run", LOOPS)
def test_every_failure_is_named_and_insecure_passes_those_of_certificates(serve, root, run):
    leaves = [issue("127.0.0.1", root, days=-1), issue("127.0.0.9", root), issue("127.0.0.1")]
    distrusted = [serve(HELLO, tls=showing(leaf)).url for leaf in leaves]
    hangs_up = serve(HELLO)
    hangs_up.finish_request = lambda *_: None
    plain = serve(HELLO)
    plain.finish_request = lambda connection, _: connection.recv(9999) and connection.sendall(HELLO)
    broken = [each.url.replace("http:", "https:") for each in (hangs_up, plain)]

    failures = fetch_all(distrusted + broken, run)

    assert all(map(is_tls_failure, failures))
    assert failures[0].detail == "TLS: certificate has expired"
    assert [each.data for each in fetch_all(distrusted, run, insecure=True)] == [b"hello"] * 3


def test_the_option_lets_a_later_run_in(new_site, crawl, out):
    start = new_site(tls=showing(issue("127.0.0.1"))).add("/")

    assert "TLS: self" in crawl(start, status=1)
    crawl(start, "--insecure")

    assert stored(out) == [start]


def test_fetched_certificates_that_vouch_for_each_other_end_no_chain(serve, site, root):
    seed = issue("A")
    b = issue("B", seed, issuer_at=f"{site.url}/a")
    a = issue("A", b, key=seed.key, issuer_at=f"{site.url}/b")
    site.routes |= {"/a": a.der, "/b": b.der}
    server = serve(HELLO, tls=showing(issue("127.0.0.1", a, issuer_at=f"{site.url}/a")))

    assert is_tls_failure(fetch(server.url))
    assert (site.paths[:2], server.requests) == (["/a", "/b"], [])


@pytest.mark.parametrize("fault", ["another name", "expired leaf", "expired issuer", "issuer is a server", "own root"])
def test_a_completed_chain_is_checked_like_any_other(serve, site, root, fault):
    top = issue("Own Root") if fault == "own root" else root
    name = "127.0.0.8" if fault == "issuer is a server" else "Middle"
    middle = issue(name, top, days=-1 if fault == "expired issuer" else 1)
    site.routes["/ca"] = middle.pem + top.pem
    name, days = "127.0.0.9" if fault == "another name" else "127.0.0.1", -1 if fault == "expired leaf" else 1
    server = serve(HELLO, tls=showing(issue(name, middle, issuer_at=f"{site.url}/ca", days=days)))

    assert is_tls_failure(fetch(server.url))
    assert (site.paths, server.requests) == (["/ca"], [])


def test_a_host_name_is_sent_and_checked(serve, root, monkeypatch):
    monkeypatch.setattr(dns, "_look_up", lambda _: ["127.0.0.1"])
    context, names = showing(issue("*.xn--hky-ela4t.test", root)), []
    context.sni_callback = lambda _, name, __: names.append(name)
    port = serve(HELLO, tls=context).port
    hosts = ["www.háčky.test", "www.háčky.test.", "other.test", "127.0.0.1"]

    responses = fetch_all([parse_start(f"https://{host}:{port}").url for host in hosts])

    assert [each.data for each in responses[:2]] == [b"hello"] * 2
    assert all("mismatch" in each.detail for each in responses[2:])
    assert names == ["www.xn--hky-ela4t.test"] * 2 + ["other.test", None]
