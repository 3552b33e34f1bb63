"""What a release has stored opens whole. Each archive beside this file holds folders that the release made."""

import gzip
import json

import pytest
from releases.make_fixtures import BUILD, CLUSTER, CRAWL, HOME, HOSTS, serve_as_proxy
from samples import invented
from web import documents, page, stored

from rpavouk.api import Corpus

FOLDERS = ["crawl", "cluster", "clean", "own-language"]


@pytest.fixture
def run(rpavouk, old, site):
    environment = serve_as_proxy(site, json.loads((old / "web.json").read_text()))
    return lambda *args, **options: rpavouk(*args, cwd=old, env=environment, **options).stdout


def holds(new, old):
    """A later release may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def json_lines(data):
    return [json.loads(line) for line in data.splitlines()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_reads_as_before(run, old, name, **options):
    expected = old / "expected" / name
    run("export", name, "--format", "jsonl", "-o", "exported", **options)
    for path in expected.glob("*.jsonl"):
        assert holds(json_lines((old / "exported" / path.name).read_bytes()), json_lines(path.read_bytes()))
    hits = json_lines(run("search", name, "z*", "--json", **options))
    assert holds(hits, json_lines((expected / "search.json").read_bytes()))
    figures = json.loads((expected / "report.json").read_bytes())
    del figures["created"], figures["version"]
    assert holds(json.loads(run("report", name, "--json", **options)), figures)


@pytest.mark.parametrize("name", FOLDERS)
def test_a_read_only_folder_gives_what_its_release_gave(run, old, name, unprivileged):
    for path in [old / name, *(old / name).rglob("*")]:
        path.chmod(path.stat().st_mode & ~0o222)
    before = contents(old / name)

    assert_reads_as_before(run, old, name, preexec_fn=unprivileged)

    assert contents(old / name) == before


def test_why_follows_an_old_redirect(run):
    assert run("why", "crawl", f"{HOME}/old").decode().splitlines() == [
        f"{HOME}/old",
        f"  redirect: it redirects ({HOME}/new)",
        f"  found on {HOME}/, at depth 1",
        f"{HOME}/new",
        "  stored: stored in the corpus (cs.txt)",
        f"  found on {HOME}/old, at depth 1",
    ]


def test_a_killed_crawl_goes_on_where_it_was(run, old, site):
    text, before = (old / "crawl" / "cs.txt").read_bytes(), stored(old / "crawl")

    run(*CRAWL, "-o", "crawl")

    assert sorted(set(site.paths) - {HOME + path for path in site.RULES}) == [
        f"{HOME}/{p}" for p in ("5", "copy", "last")
    ]
    assert stored(old / "crawl") == sorted([*before, f"{HOME}/5", f"{HOME}/last"])
    assert (old / "crawl" / "cs.txt").read_bytes().startswith(text)
    assert f"duplicate: the same document was seen before ({HOME}/new)" in run("why", "crawl", f"{HOME}/copy").decode()
    run("build", "crawl", "-o", "rebuilt")
    assert sorted(documents(old / "rebuilt")) == sorted(documents(old / "crawl"))


def test_an_old_server_error_is_tried_again_and_a_missing_page_is_not(run, old, site):
    site.routes[f"{HOME}/broken"] = site.routes[f"{HOME}/gone"] = page("mended")

    run(*CRAWL, "-o", "crawl", "--retry-failed")

    assert f"{HOME}/broken" in stored(old / "crawl")
    assert f"{HOME}/gone" not in site.paths


@pytest.mark.parametrize("old", ["1.0.0"], indirect=True)
def test_a_cleaned_corpus_goes_on_with_the_new_cleaning_and_says_so_once(rpavouk, old):
    before = (old / "clean" / "cs.txt").read_bytes()
    (old / "stub.html").write_text("<h1>Galerie</h1><p>Jarní fotografie od našeho rybníka")

    said, again = (rpavouk(*BUILD, "stub.html", "-o", "clean", cwd=old).stderr for _ in range(2))

    assert (old / "clean" / "cs.txt").read_bytes().startswith(before)
    assert (b"--drop-listings" in said, b"--drop-listings" in again) == (True, False)
    assert b"stub:" in rpavouk("why", "clean", "stub.html", cwd=old).stdout
    assert [document.copies for document in Corpus(old / "clean")] == [None] * 4 + [0] * 4


def test_a_cleaned_corpus_remembers_its_text(run, old):
    run(*BUILD, "-o", "clean")
    paragraphs = [text for _, _, texts in documents(old / "clean") for text in texts]
    assert stored(old / "clean") == [f"{HOME}/article/{number}" for number in range(8)]
    assert len(paragraphs) == len(set(paragraphs))

    other_bytes = gzip.decompress((old / "pages.warc.gz").read_bytes()).replace(b"/article/", b"/mirrors/")
    (old / "pages.warc.gz").write_bytes(gzip.compress(other_bytes.replace(b"DOCTYPE", b"doctype")))
    run(*BUILD, "-o", "clean")

    assert len(stored(old / "clean")) == 8
    assert b"never met" not in run("why", "clean", f"{HOME}/mirrors/0")


def test_a_cluster_goes_on_with_the_links_that_were_between_its_shards(run, old, site):
    pytest.importorskip("distributed")

    run(*CLUSTER, "-o", "cluster")

    assert stored(old / "cluster") == [f"{host}/ring" for host in HOSTS]
    assert f"{HOME}/ring" not in site.paths

    site.routes[f"{HOME}/ring"] = page("rewritten", f"{HOSTS[1]}/fresh")
    site.routes[f"{HOSTS[1]}/fresh"] = page("fresh")
    run(*CLUSTER, "-o", "cluster", "--update")

    assert stored(old / "cluster") == sorted([f"{HOSTS[1]}/fresh", *(f"{host}/ring" for host in HOSTS)])


def test_an_update_finds_what_is_new_behind_an_old_start_page_and_sitemap(run, old, site):
    site.routes |= {f"{HOME}/{name}": page(name) for name in ("fresh", "mapped")}
    site.routes[f"{HOME}/1"] = page("rewritten", "/2", "/fresh")
    site.routes[f"{HOME}/inner.xml"] = f"<urlset><url><loc>{HOME}/mapped</loc></url></urlset>"
    before = documents(old / "crawl")

    run(*CRAWL, "-o", "crawl", "--update")

    added = [url for _, url, _ in documents(old / "crawl") if url not in [each[1] for each in before]]
    assert sorted(added) == [f"{HOME}/{name}" for name in ("5", "fresh", "last", "mapped")]
    assert [each for each in documents(old / "crawl") if each[1] not in added] == before
    assert {f"{HOME}/{name}" for name in ("3", "listed", "english")}.isdisjoint(site.paths)


def test_a_model_folder_is_the_same_set_of_models(run, old):
    answer = json.loads(run("identify", "--json", "--models", "models", stdin=invented(9, seed=2).encode("cp1252")))
    (old / "texts" / "more.txt").write_text(invented(20, seed=3))
    (old / "texts" / "qq.txt").unlink()

    run("build", "texts", "-o", "own-language", "--models", "models")

    assert (answer["language"], answer["encoding"]) == ("qq", "cp1252")
    assert [language for language, _, _ in documents(old / "own-language")] == ["qq", "qq"]


def test_an_old_corpus_was_made_with_normal_strictness(rpavouk, old):
    said = rpavouk(*BUILD, "-o", "clean", "--strictness", "strict", cwd=old, status=1).stderr

    assert b"was begun with --strictness normal" in said


@pytest.mark.parametrize("old", ["1.0.0"], indirect=True)
def test_an_old_unknown_document_is_read_with_its_record(old):
    [found] = Corpus(old / "crawl", unknown=True)

    assert (found.language, found.closest, found.script) == ("und", "yo", None)
    assert found.fetched
    assert set(found.text.split()) & set(invented(50).split())
