import dataclasses

from archive.warcs import member
from warcio.archiveiterator import ArchiveIterator
from web import Reply, documents, page, start, wait_until

from rpavouk.api import Corpus


def responses(folder):
    """(address, HTTP headers, body) as warcio reads them, with every digest checked."""
    found = []
    for path in sorted(folder.glob("warc/*.warc.gz")):
        with path.open("rb") as file:
            for number, record in enumerate(ArchiveIterator(file, check_digests="raise")):
                assert record.rec_headers.protocol == "WARC/1.1"
                assert record.rec_type == ("response" if number else "warcinfo")
                body = record.content_stream().read()
                if number:
                    found.append((record.rec_headers["WARC-Target-URI"], dict(record.http_headers.headers), body))
    return found


def test_a_killed_and_resumed_crawl_leaves_a_whole_archive_that_rebuilds_it(site, crawl, rpavouk, out, tmp_path):
    pages = site.tree(300)
    with start(site.url, "-o", out, "--warc", "--delay", "0.01", "--workers", "1") as process:
        wait_until(lambda: any(path.stat().st_size for path in out.glob("warc/*")), process)
        process.kill()
    crawl(site.url, "--warc")

    rpavouk("build", out, "-o", tmp_path / "rebuilt")

    assert sorted(address for address, _, _ in responses(out)) == sorted(pages)
    assert len(documents(out)) == 300
    assert documents(tmp_path / "rebuilt") == documents(out)


def test_a_record_holds_the_decoded_body_and_the_opt_outs_but_no_cookie(site, crawl, rpavouk, out, tmp_path):
    body = page("home").encode("cp1250")
    headers = {"Content-Type": "text/html; charset=windows-1250", "Content-Encoding": "gzip", "Set-Cookie": "a=b"}
    site.routes = {"/": Reply(member(body), headers=headers)}
    site.routes["/robots.txt"] = "User-agent: *\nContent-Signal: ai-train=no\nAllow: /"
    crawl(site.url, "--warc")

    rpavouk("build", out / "warc", "-o", tmp_path / "rebuilt")

    [(_, kept_headers, kept_body)] = responses(out)
    assert (kept_headers.keys() & headers.keys(), kept_body) == ({"Content-Type"}, body)
    assert [document.labels for document in Corpus(out)] == [("no-ai-training",)]
    [rebuilt], [crawled] = Corpus(tmp_path / "rebuilt"), Corpus(out)
    assert rebuilt == dataclasses.replace(crawled, uid=rebuilt.uid)
