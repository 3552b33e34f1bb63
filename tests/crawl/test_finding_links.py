"""Crawls that find their pages outside anchors."""

from web import Reply, page, redirect, stored


def test_headers_lead_on_even_without_a_body(site, crawl, out):
    pages = [site.url + "/", site.add("/%C5%BE"), site.add("/2,b"), site.add("/sk")]
    link = '</style>; rel=preload, </2,b>; title="a, b"; rel="next", </sk>; rel=alternate; hreflang=sk'
    site.routes["/"] = Reply(page(pages[0], "/empty", "/shy"), headers={"Link": link})
    site.routes["/empty"] = Reply(headers={"Refresh": "0; url=/ž".encode().decode("latin-1")})
    site.routes["/shy"] = Reply(headers={"Refresh": "0; url=/behind", "X-Robots-Tag": "nofollow"})

    crawl(pages[0])

    assert stored(out) == pages
    assert {"/style", "/behind"}.isdisjoint(site.paths)


def test_a_sitemap_or_feed_that_gives_nothing_says_why(site, crawl, rpavouk, out):
    site.add("/", head='<link rel="alternate" type="application/rss+xml" href="/feed">')
    site.routes |= {"/feed": "<rss><channel/></rss>", "/sitemap.xml": page("not found")}

    crawl(site.url, "--sitemaps")

    assert b"(it lists no address)" in rpavouk("why", out, f"{site.url}/feed").stdout
    assert b"neither a sitemap nor a feed" in rpavouk("why", out, f"{site.url}/sitemap.xml").stdout


def test_an_action_is_fetched_only_as_a_start_page(site, crawl, out, why):
    start = site.add("/login", "/logout", "/wiki/Node.js", "/tag/vue.js")
    article = site.add("/wiki/Node.js")
    site.routes["/tag/vue.js"] = Reply("var a", headers={"Content-Type": "text/javascript"})

    crawl(start)

    assert stored(out) == [start, article]
    assert [why(site.url + path) for path in ("/logout", "/tag/vue.js")] == ["action", "not-text"]


def test_like_pages_that_differ_in_their_refresh_header_are_both_followed(site, crawl, out):
    urls = [site.add("/", "/old-a", "/old-b"), site.add("/a"), site.add("/b")]
    site.routes |= {f"/old-{name}": Reply(page("moved"), headers={"Refresh": f"0; url=/{name}"}) for name in "ab"}

    crawl(site.url)

    assert set(urls) < set(stored(out))


def test_a_detour_through_the_log_in_address_is_followed(site, crawl, out):
    start = site.add("/", "/a")
    site.routes["/a"] = lambda request: page("a") if request.headers["Cookie"] else redirect("/login?next=/a")
    site.routes["/login?next=/a"] = redirect("/a", **{"Set-Cookie": "guest=1"})

    crawl(start)

    assert stored(out) == [start, f"{start}a"]
