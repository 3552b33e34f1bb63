"""The main job: from a URL to a file per language."""

import re
import socket

import pytest
from ftp_site import serving_ftp
from pyftpdlib.authorizers import DummyAuthorizer
from web import Reply, documents, page, prose, redirect, stored

FINNISH = (
    "Järven rannalla seisoo vanha sauna, jonka isoisä rakensi heti sodan jälkeen. Kesäiltaisin koko perhe kokoontuu "
    "sinne kylpemään ja uimaan. Talvella jäähän hakataan avanto, mutta vain rohkeimmat uskaltavat pulahtaa kylmään "
    "veteen. Lopuksi paistetaan makkaraa ja juodaan kahvia pitkään yöhön."
)


@pytest.fixture
def czech_model(tmp_path):
    import subprocess
    import sys

    text = " ".join(prose("training", paragraphs=300)).encode()
    command = [sys.executable, "-c", "from rpavouk.cli.rjtrain import main; main()"]
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "cs.utf-8.frq").write_bytes(subprocess.check_output(command, input=text))
    return tmp_path / "models"


def test_each_language_gets_its_file_whatever_the_encoding(site, crawl, out):
    site.add("/", "/ru", "/en", "/copy")
    site.routes["/ru"] = Reply(
        page("ru", language="ru").encode("koi8-r"), headers={"Content-Type": "text/html; charset=utf-8"}
    )
    site.routes["/en"] = site.routes["/copy"] = page("en", language="en")

    said = crawl(site.url.removeprefix("http://"))

    assert [(language, texts[:2]) for language, _, texts in documents(out)] == [
        ("cs", prose(f"{site.url}/")),
        ("en", prose("en", "en")),
        ("ru", prose("ru", "ru")),
    ]
    assert re.search(r"ru\.txt +1 document", said)
    assert re.search(r"1  duplicate", said)


def test_the_tagged_format_with_language_tags(site, crawl, out):
    site.routes["/?a=1&b=2"] = "<p>Dobrý večer, přátelé!</p>"

    crawl(f"{site.url}/?a=1&b=2", "--lang-tags", "sentence")

    assert (out / "cs.txt").read_text().splitlines() == [
        f'<doc src="{site.url}/?a=1&amp;b=2" lang="cs">',
        *['<p lang="cs">', '<s lang="cs">', "<f>Dobrý", "<f>večer", "<D>", "<f>,", "<f>přátelé", "<D>", "<f>!"],
    ]


def test_an_unknown_language_is_converted_only_if_it_declares_its_encoding(site, crawl, out, czech_model):
    site.add("/", "/declared", "/silent")
    site.routes["/declared"] = f'<meta charset="latin1"><p>{FINNISH} caf&eacute; <a href="/behind">1</a>'.encode(
        "latin-1"
    )
    site.routes["/silent"] = f"<p>{FINNISH} caf&eacute; &lt;".encode("latin-1")

    crawl(site.url, czech_model)

    assert sorted(path.name for path in out.glob("neznamy*")) == ["neznamy-001-cs.txt", "neznamy-002-cs.txt"]
    declared, silent = sorted(path.read_bytes() for path in out.glob("neznamy*"))
    assert "<f>Järven\n".encode() in declared
    assert "<f>café\n".encode() in declared
    assert "<f>Järven\n".encode("latin-1") in silent
    assert silent.endswith(b"<f>caf&eacute;\n<f>&lt;\n")
    assert "/behind" not in site.paths


def test_a_crawl_that_ends_at_its_start_says_what_to_try_and_that_works(site, crawl, out, czech_model):
    site.routes["/"] = f'<p>{FINNISH} <a href="/cs">1</a>'
    behind = site.add("/cs")

    assert "--tunnel 1" in crawl(site.url, cwd=czech_model)
    crawl(site.url, czech_model, "--tunnel", "1")

    assert stored(out) == [behind]


def test_only_a_few_pages_without_text_are_crossed(site, crawl, why):
    for number in range(8):
        site.routes[f"/{number}"] = f'<frameset><frame src="/{number + 1}"></frameset>'

    crawl(f"{site.url}/0")

    assert site.paths == ["/0", "/1", "/2", "/3"]
    assert (why(f"{site.url}/3"), why(f"{site.url}/4")) == ("no-text", "off-language")


def test_local_files_are_read_only_below_the_start(tmp_path, crawl, out):
    (root := tmp_path / "můj web").mkdir()
    (tmp_path / "secret.html").write_text(page("secret"))
    (root / "link.html").symlink_to(tmp_path / "secret.html")
    (root / "index.html").write_text(page("index", "další.html", "../secret.html", "link.html", "%2e%2e%2fsecret.html"))
    (root / "další.html").write_text(page("next"))

    crawl(root / "index.html")

    assert stored(out) == [(root / name).as_uri() for name in ("další.html", "index.html")]


def test_a_web_page_cannot_reach_a_local_file_even_below_a_start(tmp_path, site, crawl, out):
    (secret := tmp_path / "secret.html").write_text(page("secret"))
    start = site.add("/", secret.as_uri(), "/base", "/redirect")
    base = site.add("/base", "secret.html", head=f'<base href="{tmp_path.as_uri()}/">')
    site.routes["/redirect"] = redirect(secret.as_uri())
    (index := tmp_path / "index.html").write_text(page("index", start))

    crawl(index)

    assert stored(out) == [index.as_uri(), start, base]


def test_ftp_folders_and_files_with_a_password(tmp_path, crawl, out):
    (root := tmp_path / "ftp" / "pub").mkdir(parents=True)
    (root / "a b.txt").write_bytes("\n\n".join(prose("a")).encode("cp1250"))
    (root / "banned.html").write_text(page("banned"))
    (root.parent / "robots.txt").write_text("User-agent: *\nDisallow: /pub/banned")
    users = DummyAuthorizer()
    users.add_user("me", "secret", str(root.parent))

    with serving_ftp(authorizer=users) as host:
        crawl(f"ftp://me:secret@{host}/pub/")

    assert documents(out) == [("cs", f"ftp://{host}/pub/a%20b.txt", prose("a"))]


def test_an_unreachable_start_is_one_line_and_may_be_tried_again(site, crawl, out):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        assert crawl(url, "-q", status=1) == f"rpavouk: cannot read {url}: connection refused\n"
    assert crawl(site.url, "-q", "-o", out / "2", status=1) == f"rpavouk: cannot read {site.url}/: HTTP 404\n"
    start = site.add("/")

    crawl(site.url, "-o", out / "2")

    assert stored(out / "2") == [start]


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["--languages", "cz"], 1, "no model for the language 'cz'"),
        (["--include", "*.html"], 1, "not a regular expression"),
        (["--max-tokens", "lots"], 2, "such as 5000"),
        (["-o", "/dev/null/corpus"], 1, "cannot write to /dev/null/corpus"),
    ],
)
def test_bad_options_are_refused_before_any_request(site, crawl, args, status, message):
    assert message in crawl(site.url, *args, status=status)
    assert not site.log
