"""With --clean, an article is stored whole under its own address, whatever came before it."""

import blog
import pytest
from archive.warcs import record, write
from blog import HEADLINES, INTRODUCTION, frame, listing, paragraphs, text, whole_articles
from web import documents, prose, redirect

from rpavouk import api
from rpavouk.settings import Recipe
from rpavouk.store.writer import open_store

ROOT = "http://example.test"
DOUBTFUL = "whole, untitled"


def archive(folder, pages, name="pages"):
    head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n"
    records = [record("response", ROOT + path, head + html.encode()) for path, html in pages.items()]
    return write(folder, "members", records, name)


def build(folder, out, pages, name="pages", **options):
    return api.build([archive(folder, pages, name)], out, **{"workers": 1, "clean": True} | options)


def copies(out):
    return {document.url.removeprefix(ROOT): document.copies for document in api.Corpus(out)}


@pytest.mark.parametrize("layout", ["leads", "whole", DOUBTFUL])
def test_a_listing_that_is_fetched_first_takes_nothing(site, out, why, layout):
    site.routes |= {"/z-obce": listing(layout), **blog.articles()}

    summary = api.crawl(f"{site.url}/z-obce", out, delay=0, workers=1, clean=True)

    assert sorted(documents(out)) == whole_articles(site.url)
    assert (why(f"{site.url}/z-obce"), summary.fates["listing"], summary.fates.get("held")) == ("listing", 1, None)


def test_a_doubtful_page_waits_across_a_resume_and_behind_redirects(site, out, crawl, why):
    site.routes |= {"/z-obce": listing(DOUBTFUL).replace("/zpravy/", "/old/"), **blog.articles()}
    site.routes |= {path.replace("/zpravy/", "/old/"): redirect(path) for path in blog.articles()}

    said = crawl(f"{site.url}/z-obce", "--clean", "--max-pages", "1")
    assert (why(f"{site.url}/z-obce"), "Possible listings or copies (1)" in said) == ("held", True)

    assert "Possible listings" not in crawl(f"{site.url}/z-obce", "--clean")
    assert sorted(documents(out)) == whole_articles(site.url)
    assert site.paths.count("/z-obce") == 1


def test_a_one_page_site_is_stored(site, out, crawl, why):
    sections = "".join(f'<h2><a href="#{n}">{HEADLINES[n]}</a></h2>{paragraphs(text(n))}' for n in range(3))
    site.routes["/"] = frame("Vítejte", f"<h1>Vítejte</h1><p>{INTRODUCTION}{sections}")

    crawl(site.url, "--clean")

    [(_, _, stored)] = documents(out)
    assert (why(site.url), stored[:2], stored[-1]) == ("stored", ["Vítejte", INTRODUCTION], text(2)[-1])


def test_teasers_are_not_stored_for_want_of_their_articles(site, out, crawl, why):
    site.routes["/"] = listing("leads")

    crawl(site.url, "--clean")

    assert (documents(out), why(site.url)) == ([], "listing")


def test_steering_does_not_give_up_a_site_that_begins_with_listings(site, out):
    site.routes |= blog.articles()
    for number in range(120):
        teasers = "".join(
            f'<h2><a href="/stare/{number}-{len(headline)}">{headline}</a></h2><p>{prose(f"{number} {headline}")[0]}'
            for headline in HEADLINES
        )
        site.routes[f"/page/{number}"] = frame("Přehled", f'{teasers}<a href="/page/{number + 1}">Starší</a>')
    site.routes["/page/120"] = listing("leads")

    api.crawl(f"{site.url}/page/0", out, delay=0, workers=1, clean=True, languages=["cs"])

    assert sorted(documents(out)) == whole_articles(site.url)


@pytest.mark.parametrize("step", [1, -1])
def test_build_gives_the_same_in_either_order(tmp_path, out, step):
    pages = {"/": listing("whole"), "/z-obce": listing(DOUBTFUL), "/tag/obec/": listing("leads"), **blog.articles()}

    summary = build(tmp_path, out, dict(list(pages.items())[::step]))

    assert (sorted(documents(out)), summary.fates) == (whole_articles(ROOT), {"stored": 4, "listing": 3})


def test_a_doubtful_page_that_was_stored_keeps_nothing_from_later_articles(tmp_path, out):
    build(tmp_path, out, {"/z-obce": listing(DOUBTFUL), "/jinde": listing(DOUBTFUL, [2, 1, 0, 3])}, "first")

    build(tmp_path, out, blog.articles(), "second")

    assert [url for _, url, _ in documents(out)[:1]] == [f"{ROOT}/z-obce"]
    assert documents(out)[1:] == whole_articles(ROOT)


@pytest.mark.parametrize(
    "twin", ["/", "/tag/labute/", "/zpravy/clanek-0?tag=obec", "/zpravy/clanek-0?print=1", "/zpravy/clanek-0/tisk"]
)
def test_an_article_is_stored_under_its_own_address_though_a_twin_came_first(tmp_path, out, twin):
    html = blog.article(0).replace("<title>", f'<link rel="canonical" href="{blog.path(0)}"><title>')

    build(tmp_path, out, {twin: html, blog.path(0): html})

    assert documents(out) == whole_articles(ROOT)[:1]


@pytest.mark.parametrize("layout", ["whole", "whole, by a permalink"])
def test_whole_posts_are_not_stored_for_want_of_their_articles(tmp_path, out, layout):
    summary = build(tmp_path, out, {"/z-obce": listing(layout), blog.path(0): blog.article(0)})

    assert (documents(out), summary.fates["listing"]) == (whole_articles(ROOT)[:1], 1)


def test_sections_that_link_to_other_texts_are_a_pages_own(tmp_path, out):
    others = {blog.path(n): frame("Jiné", f"<h1>Jiné</h1>{paragraphs(prose(f'other {n}'))}") for n in range(4)}

    build(tmp_path, out, {"/prirucka": listing("whole"), **others})

    assert text(3)[-1] in documents(out)[-1][2]


def test_listings_are_told_with_no_other_cleaning(tmp_path, out):
    pages = {"/z-obce": listing(DOUBTFUL), **blog.articles()}

    assert build(tmp_path, out, pages, clean=False, drop_listings=True).fates == {"stored": 4, "listing": 1}


def test_a_held_page_is_not_stored_once_its_domain_is_blocked(site, out, crawl, why, tmp_path, new_site):
    site.routes |= {"/": frame("Vítejte", paragraphs(prose("own")) + blog.linked(0)), **blog.articles()}
    (tmp_path / "blocked.txt").write_text("127.0.0.1")
    crawl(site.url, "--clean", "--max-pages", "1")

    crawl(new_site().add("/a"), "--clean", "--blocklist", tmp_path / "blocked.txt")

    assert (why(site.url), len(documents(out))) == ("blocklisted", 2)


def test_on_a_cluster_a_page_that_was_held_keeps_nothing_from_later_articles(site, out, crawl):
    pytest.importorskip("distributed")
    site.routes |= {"/z-obce": listing(DOUBTFUL), **blog.articles()}

    for more in (["--max-depth", "0"], []):
        crawl(f"{site.url}/z-obce", "--clean", "--cluster", "local", "--shards", "2", *more)

    assert sorted(documents(out))[1:] == whole_articles(site.url)


def test_a_tables_short_cells_stay_with_their_row(tmp_path, out):
    rows = "".join(f"<tr><td>{name}<td>ano<td>ne<td>ano<td>ne" for name in ("Mléko", "Chléb"))

    build(tmp_path, out, {"/": f"<p>{text(0)[0]}<table>{rows}</table>"}, clean=False, dedup=True)

    assert documents(out)[0][2][-5:] == ["Chléb", "ano", "ne", "ano", "ne"]


def test_a_listing_that_an_earlier_release_stored_keeps_nothing_from_new_articles(tmp_path, out):
    old_steps = dict.fromkeys(["main_content", "drop_junk", "split_languages", "dedup"], True)
    build(tmp_path, out, {"/": listing("whole")}, "first", clean=False, **old_steps)
    with open_store(out, Recipe(), ()) as store:
        store.settings["recipe"] = {name: value for name, value in store.settings["recipe"].items() if value}
        store.checkpoint()

    build(tmp_path, out, blog.articles(), "second")

    assert documents(out)[1:] == whole_articles(ROOT)


def test_a_cluster_settles_a_listing_whose_articles_are_in_other_shards(tmp_path, out, rpavouk, why):
    pytest.importorskip("distributed")
    own = prose("own")
    pages = {"/z-obce": listing(DOUBTFUL), "/": frame("Vítejte", f"<h1>Vítejte</h1>{paragraphs(own)}")}
    pages |= blog.articles() | {f"/tisk/{number}": blog.article(0) for number in range(3)}
    inputs = [archive(tmp_path, {path: html}, str(number)) for number, (path, html) in enumerate(pages.items())]

    for _ in range(2):
        said = rpavouk("build", *inputs, "-o", out, "--clean", "--cluster", "local", "--shards", "3").stderr

        texts = [["Vítejte", *own], *(stored for _, _, stored in whole_articles(ROOT))]
        assert sorted(stored for _, _, stored in documents(out)) == sorted(texts)
        assert (why(f"{ROOT}/z-obce"), why(ROOT), b"Possible listings" in said) == ("listing", "stored", False)
        assert sorted(copies(out).values()) == [0, 0, 0, 0, 3]


def test_a_cluster_crawls_a_site_as_one_machine_does(site, out, crawl, why):
    pytest.importorskip("distributed")
    site.routes |= {"/z-obce": listing(DOUBTFUL), **blog.articles()}

    crawl(f"{site.url}/z-obce", "--clean", "--cluster", "local", "--shards", "2")

    assert (sorted(documents(out)), why(f"{site.url}/z-obce")) == (whole_articles(site.url), "listing")


def test_articles_keep_a_headline_that_they_share_and_lose_a_paragraph(tmp_path, out):
    notes = {n: [*prose(f"note {n}"), INTRODUCTION] for n in range(40)}

    build(tmp_path, out, {f"/{n}": frame("Z rady", f"<h1>Z rady</h1>{paragraphs(each)}") for n, each in notes.items()})

    assert [stored for _, _, stored in documents(out)] == [["Z rady", *notes[n][: 2 if n else 3]] for n in notes]


def test_a_page_with_nothing_but_a_headline_of_its_own_is_not_stored(tmp_path, out):
    pages = {
        f"/{n}": frame(HEADLINES[n], f"<h1>{HEADLINES[n]}</h1><p>{INTRODUCTION}<p>{own}")
        for n, own in enumerate([text(0)[0], "Více vám povíme příště."])
    }

    build(tmp_path, out, pages)

    assert list(copies(out)) == ["/0"]


def test_deduplication_can_leave_documents_whole(tmp_path, out):
    quoting = frame(HEADLINES[1], f"<h1>{HEADLINES[1]}</h1>{paragraphs([*text(1), text(0)[0]])}")
    pages = {"/0": blog.article(0), "/1": quoting, "/edited": blog.article(0).replace("Na rybníku", "U rybníka")}

    build(tmp_path, out, pages, dedup_documents=True)

    assert [stored[1:] for _, _, stored in documents(out)] == [text(0), [*text(1), text(0)[0]]]


def test_copies_are_counted_for_the_document_that_stays(tmp_path, out):
    edited = blog.article(0).replace("Na rybníku", "U rybníka")
    pages = {"/0": blog.article(0), "/1": blog.article(1), "/same": blog.article(0), "/0?x": f"{blog.article(0)} "}

    build(tmp_path, out, pages, "first")
    build(tmp_path, out, {"/edited": edited, "/edited-again": edited}, "second")

    assert copies(out) == {"/0": 4, "/1": 0}


def test_copies_are_counted_without_cleaning(tmp_path, out):
    build(tmp_path, out, {"/0": blog.article(0), "/same": blog.article(0)}, clean=False)

    assert copies(out) == {"/0": 1}


def test_plainly_bad_text_is_dropped_unless_its_part_is_off(tmp_path, out):
    stuffing = frame("Půjčky", f"<h1>Půjčky</h1><p>{'Nejlevnější půjčka je u nás a hned. ' * 60}")

    assert build(tmp_path, out, {"/": stuffing}).fates == {"low-quality": 1}
    assert build(tmp_path, tmp_path / "kept", {"/": stuffing}, drop_low_quality=False).fates == {"stored": 1}
