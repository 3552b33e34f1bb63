"""Make the folders that stand for a release in test_stored_data.py. Run it once for each release.

PYTHONPATH=tests python tests/releases/make_fixtures.py RELEASE/bin/rpavouk
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
from pathlib import Path

from samples import invented
from web import Reply, Site, page, prose, wait_until

# The addresses are stored in the folders, so the tests serve them as a proxy, which may have any port.
HOSTS = [f"http://127.0.0.{number}:8000" for number in range(2, 8)]
HOME = HOSTS[0]
CRAWL = [HOME, "--scope", "host", "--delay", "0", "--workers", "1", "--warc", "--sitemaps", "--languages", "cs"]
CLUSTER = [f"{HOME}/ring", "--delay", "0", "--cluster", "local", "--shards", "2", "--dedup"]
BUILD = ["build", "pages.warc.gz", "--clean", "--workers", "1"]


def sitemap(kind, item, *paths):
    entries = "".join(f"<{item}><loc>{HOME}{path}</loc></{item}>" for path in paths)
    return {"body": f"<{kind}>{entries}</{kind}>", "headers": {"Content-Type": "text/xml"}}


def small_web():
    """By address, the arguments of a Reply."""
    head = '<title>Úvod</title><link rel="license" href="https://creativecommons.org/licenses/by/4.0/">'
    links = ["/old", "/gone", "/broken", "/closed", "/strange", "/english", "/a.pdf", f"{HOSTS[1]}/ring", "/1"]
    paths = {
        "/": {"body": page("home", *links, head=head), "headers": {"Content-Signal": "ai-train=no"}},
        "/robots.txt": {"body": "User-agent: *\nDisallow: /closed"},
        "/sitemap.xml": sitemap("sitemapindex", "sitemap", "/inner.xml"),
        "/inner.xml": sitemap("urlset", "url", "/listed"),
        "/old": {"status": 301, "headers": {"Location": "/new"}},
        "/broken": {"status": 500},
        "/strange": {"body": f"<p>{invented(12)}"},
        "/english": {"body": page("english", language="en")},
        "/new": {"body": page("new")},
        "/listed": {"body": page("listed")},
        **{f"/{number}": {"body": page(str(number), f"/{number + 1}")} for number in range(1, 5)},
        "/5": {"body": page("5", "/copy", "/last")},
        "/last": {"body": page("last")},
    }
    paths["/copy"] = paths["/new"]
    ring = {f"{host}/ring": {"body": page(host, *(f"{other}/ring" for other in HOSTS))} for host in HOSTS}
    return {HOME + path: reply for path, reply in paths.items()} | ring


def article(number):
    menu = "".join(f'<li><a href="/{name}">{name}</a>' for name in ("Úvod", "Zprávy", "Kontakt"))
    text = "".join(f"<p>{each}" for each in [*prose(f"article {number}", paragraphs=3), *prose("notice", paragraphs=1)])
    return f"<!DOCTYPE html><nav><ul>{menu}</ul></nav><article>{text}</article>".encode()


def warc_record(url, body):
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + body
    head = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2020-05-17T10:00:00Z\r\n"
    return gzip.compress(f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n", mtime=0)


def serve_as_proxy(site, web):
    site.routes |= {url: Reply(**reply) for url, reply in web.items()}
    return os.environ | {"http_proxy": site.url, "no_proxy": ""}


def make(program, work, site):
    (work / "web.json").write_text(json.dumps(web := small_web()))
    environment = serve_as_proxy(site, web)

    def run(*args):
        return subprocess.run([program, *args], cwd=work, env=environment, check=True, stdout=subprocess.PIPE).stdout

    def has_ended(path):
        return b"queued" not in (said := run("why", "crawl", HOME + path)) and b"never met" not in said

    release = threading.Event()
    site.routes[f"{HOME}/5"] = lambda _: release.wait() and None
    with subprocess.Popen([program, *CRAWL, "-o", "crawl"], cwd=work, env=environment) as crawl:
        wait_until(lambda: f"{HOME}/5" in site.paths and all(map(has_ended, ["/4", "/broken", "/listed"])), crawl)
        crawl.kill()
    release.set()

    run(*CLUSTER, "-o", "cluster", "--max-pages", "1")
    assert list(work.glob("cluster/.rpavouk/shards/*/inbox/*")), "no links are on their way between the shards"

    (work / "pages.warc.gz").write_bytes(b"".join(warc_record(f"{HOME}/article/{n}", article(n)) for n in range(8)))
    run(*BUILD, "-o", "clean", "--max-pages", "4")

    (work / "texts").mkdir()
    (work / "texts" / "qq.txt").write_text(invented(300))
    run("models", "train", "texts", "-o", "models", "--encodings", "cp1252", "--with-bundled")
    (work / "texts" / "qq.txt").write_text(invented(20, seed=1))
    run("build", "texts", "-o", "own-language", "--models", "models")

    for name in ("crawl", "cluster", "clean", "own-language"):  # from a copy, as searching leaves an index
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copytree(work / name, Path(scratch, name))
            run("export", copy, "--format", "jsonl", "-o", f"expected/{name}")
            (work / "expected" / name / "report.json").write_bytes(run("report", copy, "--json"))
            (work / "expected" / name / "search.json").write_bytes(run("search", copy, "z*", "--json"))


def main(program):
    version = subprocess.check_output([program, "--version"], text=True).split()[-1]
    site = Site("127.0.0.1")
    with tempfile.TemporaryDirectory() as work:
        make(program, Path(work), site)
        with tarfile.open(Path(__file__).with_name(f"{version}.tar.xz"), "w:xz") as archive:
            archive.add(work, ".")
    site.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
