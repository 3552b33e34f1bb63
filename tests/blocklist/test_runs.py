import pytest
from archive.warcs import PACKINGS, record, write
from web import page, redirect, stored

from rpavouk import api

LAYOUTS = pytest.mark.parametrize("layout", [[], ["--cluster", "local", "--shards", "2"]], ids=["plain", "cluster"])


@pytest.fixture
def listing(tmp_path):
    def option(*lines, name="list.txt"):
        (tmp_path / name).write_text("\n".join(lines))
        return ["--blocklist", tmp_path / name]

    return option


@pytest.fixture
def fate(out):
    return lambda url: api.why(out, url)[-1].fate


@LAYOUTS
def test_a_listed_host_is_never_asked_until_it_leaves_the_list(crawl, new_site, listing, fate, out, layout):
    good, linked, target = new_site(), new_site(), new_site()
    pages = [good.add("/", "/away", linked.add("/")), target.add("/")]
    good.routes["/away"] = redirect(f"{target.url}/")

    crawl(good.url, *listing(linked.url), *listing(target.url, name="second.txt"), *layout)

    assert (stored(out), linked.log, target.log) == (pages[:1], [], [])
    assert fate(linked.url) == fate(f"{good.url}/away") == "blocklisted"

    crawl(good.url, *listing(linked.url), *layout)

    assert (stored(out), linked.log) == (sorted(pages), [])
    assert api.report(out)["dropped"]["addresses"] == {"blocklisted": 1, "redirect": 1}


def test_what_an_earlier_run_queued_is_blocked_too(crawl, new_site, listing, fate, out):
    good, bad = new_site(), new_site()
    good.add("/", bad.add("/"))
    crawl(good.url, "--max-pages", "1")
    assert fate(bad.url) is None
    bad.log.clear()

    crawl(good.url, *listing(bad.url))

    assert (fate(bad.url), bad.log) == ("blocklisted", [])


def test_why_names_the_rule_that_holds_now(crawl, new_site, listing, fate):
    good, other = new_site(), new_site()
    good.add("/", other.add("/"))

    assert "Its links lead to domains in a --blocklist file" in crawl(good.url, "--scope", "host", *listing(other.url))
    crawl(good.url, "--scope", "host")

    assert fate(other.url) == "out-of-scope"


def test_a_blocked_start_page_is_explained_and_later_taken_up(crawl, new_site, listing, out):
    good, bad = new_site(), new_site()
    good.routes["/away"] = redirect(bad.add("/"))
    option = listing(bad.url)

    assert f"cannot read {bad.url}/: its domain is in a --blocklist file" in crawl(bad.url, *option, status=1)
    assert f"it redirects to {bad.url}/, whose domain is in" in crawl(f"{good.url}/away", *option, status=1)
    seeds = listing(bad.url, name="seeds.txt")[1]
    assert f"1 of the start pages. The first is {bad.url}/" in crawl(good.add("/"), "--seeds", seeds, *option)
    assert bad.log == []

    crawl(good.url)

    assert stored(out) == [f"{good.url}/", f"{bad.url}/"]


def archive(folder, packing, *hosts):
    urls = [f"http://{host}/{number}" for number in range(3) for host in hosts]
    write(folder, packing, [record("resource", url, page(url).encode(), "text/html") for url in urls], hosts[0])
    return urls


@LAYOUTS
def test_a_build_takes_up_what_is_no_longer_listed_exactly_once(rpavouk, listing, fate, tmp_path, out, layout):
    (folder := tmp_path / "input").mkdir()
    urls = [
        url for name in PACKINGS for url in archive(folder, name, *(f"{name}.{end}.test" for end in ("good", "a", "b")))
    ]
    command = ["build", folder, "-o", out, "--workers", "1", *layout]

    rpavouk(*command, *listing("a.test", "b.test"))
    assert stored(out) == sorted(url for url in urls if "good" in url)
    assert fate("http://plain.a.test/0") == "blocklisted"

    rpavouk(*command, *listing("b.test"), "--max-pages", "11")
    rpavouk(*command, *listing("b.test"))
    assert stored(out) == sorted(url for url in urls if ".b." not in url)
    assert api.report(out)["dropped"]["addresses"] == {"blocklisted": 9}

    rpavouk(*command)
    assert (stored(out), api.report(out)["dropped"]["addresses"]) == (sorted(urls), {})


def test_the_list_is_an_option_of_the_api_and_of_a_recipe(rpavouk, listing, tmp_path, out):
    archive(tmp_path, "plain", "good.test", "bad.test")
    path, warc = listing("bad.test")[1], tmp_path / "good.test.warc"
    (tmp_path / "recipe.toml").write_text('blocklist = ["list.txt"]')

    rpavouk("build", warc, "-o", out, "--config", tmp_path / "recipe.toml")

    assert api.build(warc, tmp_path / "other", blocklist=path, workers=1).fates == {"stored": 3, "blocklisted": 3}
    assert stored(out) == stored(tmp_path / "other")


def test_robots_txt_is_not_followed_to_a_listed_host(crawl, new_site, listing, out):
    good, bad = new_site(), new_site()
    good.routes["/robots.txt"] = redirect(f"{bad.url}/robots.txt")

    crawl(start := good.add("/"), *listing(bad.url))

    assert (stored(out), bad.log) == ([start], [])
