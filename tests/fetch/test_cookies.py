"""Cookies and the languages that we ask for."""

import pytest
from web import Reply, page, redirect, stored

from rpavouk.api import crawl
from rpavouk.crawl.client import accept_language
from rpavouk.fetch import cookies, dns
from rpavouk.fetch.cookies import CookieJar

SETTER = "https://www.x.co.uk/a/b"


@pytest.mark.parametrize(
    ("attributes", "sent_to", "kept_from"),
    [
        ("", ["http://www.x.co.uk:81/a", "https://www.x.co.uk/a/c?d"], ["https://www.x.co.uk/ab", "https://x.co.uk/a"]),
        ("; Path=/", ["https://www.x.co.uk/"], ["https://a.www.x.co.uk/"]),
        ("; path=/c/", ["https://www.x.co.uk/c/d"], ["https://www.x.co.uk/c", SETTER]),
        ("; DOMAIN = .X.co.uk", ["https://x.co.uk/a", "https://b.c.x.co.uk/a"], ["https://ax.co.uk/a"]),
        ("; Domain=co.uk", [], [SETTER, "https://y.co.uk/a"]),
        ("; Domain=y.co.uk", [], [SETTER, "https://y.co.uk/a"]),
        ("; Domain=; Expires=never; Max-Age=x", [SETTER], ["https://x.co.uk/a"]),
        ("; Secure", [SETTER], ["http://www.x.co.uk/a/b"]),
        ("; Max-Age=0", [], [SETTER]),
        ("; Expires=Thu, 01-Jan-1970 00:00:00 GMT", [], [SETTER]),
        ("; Max-Age=600; Expires=Thu, 01 Jan 1970 00:00:01 GMT", [SETTER], []),
        ("; Expires=Fri, 31 Dec 9999 23:59:59 GMT", [SETTER], []),
    ],
)
def test_a_cookie_goes_where_its_attributes_say(attributes, sent_to, kept_from):
    jar = CookieJar()

    assert jar.take(SETTER, [f"a=1{attributes}"]) == bool(sent_to)
    assert [jar.header(url) for url in sent_to + kept_from] == ["a=1"] * len(sent_to) + [""] * len(kept_from)


def test_neither_an_ip_address_nor_a_shared_domain_has_neighbours():
    jar = CookieJar()
    jar.take("http://10.0.0.1/", ["a=1; Domain=0.0.1", "b=2; Domain=10.0.0.1"])
    jar.take("http://one.github.io/", ["c=3; Domain=github.io"])

    assert [jar.header(f"http://{host}/") for host in ("10.0.0.1", "11.0.0.1", "two.github.io")] == ["b=2", "", ""]


def test_values_go_back_as_they_came_with_the_longest_path_first():
    jar = CookieJar()
    jar.take(SETTER, ['j={"a": [1, 2]}; Path=/', "empty=; Path=/", "b[0] = \xe8=\xa0 ", "nameless", "c=\x01"])

    assert jar.header(SETTER) == 'b[0]=\xe8=\xa0; j={"a": [1, 2]}; empty='


def test_only_a_new_value_or_a_removal_is_a_change(monkeypatch):
    jar = CookieJar()
    lines = ["a=1", "a=1; Max-Age=60", "a=2", "a=; Max-Age=-1", "a=; Max-Age=-1", "b=1; Max-Age=60"]

    assert [jar.take(SETTER, [line]) for line in lines] == [True, False, True, True, False, True]
    later = cookies.time.time() + 61
    monkeypatch.setattr(cookies.time, "time", lambda: later)
    assert jar.header(SETTER) == ""


def test_the_jar_is_bounded_and_keeps_what_is_in_use(monkeypatch):
    monkeypatch.setattr(cookies, "MAX_BYTES", 100_000)
    jar, urls = CookieJar(), [f"http://{number}.test/" for number in range(1000)]
    for url in urls:
        jar.take(url, ["a=1"])
        jar.header(urls[0])
    jar.take(SETTER, [f"n{number}={'v' * 900}" for number in range(99)])

    kept = [url for url in urls if jar.header(url)]

    assert (kept[0], kept[-1]) == (urls[0], urls[-1])
    assert len(kept) < 200
    assert 0 < len(jar.header(SETTER)) <= cookies.MAX_BYTES_PER_DOMAIN


@pytest.mark.parametrize("rules_bounce", [False, True], ids=["pages", "robots.txt too"])
def test_a_bounce_through_a_consent_host_ends(site, out, monkeypatch, rules_bounce):
    monkeypatch.setattr(dns, "_look_up", lambda _: ["127.0.0.1"])
    www, consent, other = (f"http://{name}:{site.port}" for name in ("www.x.test", "consent.x.test", "y.test"))

    def reply(request):
        host, path = f"http://{request.headers['Host']}", request.path
        if host == consent and path.startswith("/ask?"):
            return redirect(www + path[5:], **{"Set-Cookie": "agreed=1; Domain=.x.test; Path=/"})
        is_guarded = host == www and (rules_bounce or path not in site.RULES)
        if is_guarded and request.headers["Cookie"] != "agreed=1":
            return redirect(f"{consent}/ask?{path}")
        return Reply(status=404) if path in site.RULES else page(host + path, f"{www}/a", f"{other}/")

    site.fallback, site.routes = reply, dict.fromkeys(site.RULES, reply)

    crawl(f"{www}/", out, delay=0, workers=1)

    assert stored(out) == [f"{www}/", f"{www}/a", f"{other}/"]
    assert sum(path.startswith("/ask") for path in site.paths) == 1
    assert not any(hit.headers["Cookie"] for hit in site.log if hit.headers["Host"].startswith("y."))


@pytest.mark.parametrize(("languages", "header"), [([], "*"), (["sk", "cs", "en"], "sk,cs;q=0.9,en;q=0.8,*;q=0.1")])
def test_the_wanted_languages_are_asked_for(site, out, languages, header):
    crawl(site.add("/"), out, delay=0, workers=1, languages=languages)

    assert {hit.headers["Accept-Language"] for hit in site.log} == {header}


def test_a_later_run_may_prefer_another_of_the_languages(site, out):
    crawl(site.add("/"), out, delay=0, workers=1, languages=["sk", "cs"])
    crawl(site.add("/more"), out, delay=0, workers=1, languages=["cs", "sk"])

    assert site.log[-1].headers["Accept-Language"] == "cs,sk;q=0.9,*;q=0.1"


def test_a_model_whose_name_is_no_language_tag_is_not_asked_for():
    assert accept_language(["čeština", "sk"]) == "sk,*;q=0.1"


def test_a_cookie_stays_within_its_registered_domain_even_below_a_larger_one():
    jar, one, two = CookieJar(), "http://one.s3.amazonaws.com/", "http://two.s3.amazonaws.com/"
    jar.take(one, ["a=1; Domain=amazonaws.com"])
    jar.take("http://amazonaws.com/", ["b=2; Domain=amazonaws.com"])
    jar.take("http://x.co.uk./", ["c=3; Domain=co.uk.", "d=4"])

    assert [jar.header(url) for url in (one, two, "http://y.co.uk./", "http://x.co.uk./")] == ["", "", "", "d=4"]


def test_an_oversized_cookie_pushes_out_no_other():
    jar = CookieJar()
    jar.take(SETTER, ["a=1", f"b=2; Path=/{'b' * 9000}", f"c={'c' * 9000}"])

    assert jar.header(SETTER) == "a=1"
