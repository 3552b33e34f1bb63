"""What a later run in the same folder can mend or widen."""

from web import Reply, page, redirect, stored


def test_retry_failed_asks_again_for_server_errors_but_not_for_missing_pages(site, crawl, out):
    start = site.add("/", "/a", "/missing")
    site.routes["/a"] = Reply(status=500)
    crawl(start)
    mended = site.add("/a")

    crawl(start, "--retry-failed")

    assert stored(out) == [start, mended]
    assert site.paths.count("/missing") == 1


def test_a_stored_page_that_becomes_a_start_leads_further_and_is_not_stored_twice(site, crawl, out, why):
    pages = [site.add("/", "/a"), site.add("/a", "/b"), site.add("/b")]
    crawl(pages[0], "--max-depth", "1")
    site.routes["/a"] = page("rewritten", "/b")

    crawl(pages[1], "--max-depth", "1")

    assert stored(out) == pages
    assert why(pages[1]) == "stored"


def test_a_crawl_can_go_on_from_what_was_built(site, crawl, rpavouk, out, tmp_path):
    pages = [site.add("/", "/a"), site.add("/a")]
    rpavouk(pages[0], "-o", tmp_path / "first", "--delay", "0", "--max-depth", "0", "--warc")
    rpavouk("build", tmp_path / "first", "-o", out)

    crawl(pages[0])

    assert stored(out) == pages


def test_the_advice_to_try_sitemaps_works_in_the_same_folder(site, crawl, out):
    pages = [site.add("/"), site.add("/hidden")]
    site.routes["/sitemap.xml"] = f"<urlset><url><loc>{pages[1]}</loc></url></urlset>"
    assert "--sitemaps" in crawl(pages[0])

    crawl(pages[0], "--sitemaps")

    assert stored(out) == pages


def test_the_advice_to_keep_reserved_pages_works_in_the_same_folder(site, crawl, out):
    start = site.add("/", head='<meta name="tdm-reservation" content="1">')
    assert "--keep-tdm-reserved" in crawl(start)

    crawl(start, "--keep-tdm-reserved")

    assert stored(out) == [start]


def test_a_missing_sitemap_that_redirects_to_a_page_does_not_use_that_page_up(site, crawl, out):
    pages = [site.add("/", "/a"), site.add("/a", "/cs/"), site.add("/cs/")]
    site.routes["/sitemap.xml"] = redirect("/cs/")

    crawl(pages[0], "--sitemaps")

    assert stored(out) == pages
