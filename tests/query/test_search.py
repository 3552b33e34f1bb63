import json
import os
import random
import re
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from export.corpora import add, document, mixed, tagged

from rpavouk.query import index
from rpavouk.query.concordance import Concordance, parse_query
from rpavouk.settings import Recipe
from rpavouk.store.writer import open_store

TEXT = "Pavouk a pavouci: pavouk_2 tká síť\nSíť na e-mail. |It’s STRASSE, Straße.\n蜘蛛结网 मकड़ी जाला İzmir"


def search(folder, query, language="cs", **options):
    with index.open_index(folder, [language]) as db:
        return list(Concordance(db, parse_query(query), [language], **options).hits(1000))


def sources(folder, query="slovo"):
    return [hit.url.removeprefix("http://h/") for hit in search(folder, query)]


def pages(*names):
    return [document(f"http://h/{name}", "cs", f"slovo {name} " + "vata " * 10) for name in names]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(index, "BLOCK_PIECES", 20)
    monkeypatch.setattr(index, "PASSAGE_LENGTH", 10)


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("pavouk", ["Pavouk", "pavouk"]),
        ("pavou*", ["Pavouk", "pavouci", "pavouk"]),
        ("*ci", ["pavouci"]),
        ("  tká   síť ", ["tká síť"]),
        (unicodedata.normalize("NFD", "síť"), ["síť", "Síť"]),
        ("pavouk * pavouci", ["Pavouk a pavouci"]),
        ("síť síť", []),
        ("síť *", ["Síť na"]),
        ("* pavouk", [": pavouk"]),
        ("e-mail.", ["e-mail."]),
        ("it's", ["It’s"]),
        ("straße", ["STRASSE", "Straße"]),
        ("izmir", ["İzmir"]),
        ("蛛结", ["蛛结"]),
        ("मकड़ी", ["मकड़ी"]),
        ("मकड", []),
        ("[a-z]? %' OR 1 --", []),
    ],
)
def test_a_query_finds_words_phrases_and_patterns_within_a_paragraph(tmp_path, query, matches):
    add(tmp_path, document("http://h/", "cs", TEXT))
    assert [hit.match for hit in search(tmp_path, query)] == matches


@pytest.mark.parametrize(("query", "matches"), [("Pav*", ["Pavouk"]), ("síť", ["síť"]), ("It's", ["It’s"])])
def test_case_can_be_told_apart(tmp_path, query, matches):
    add(tmp_path, document("http://h/", "cs", TEXT))
    assert [hit.match for hit in search(tmp_path, query, match_case=True)] == matches


@pytest.mark.parametrize("query", ["a", "ab a", "a*", "* b", "b * *", "a *b ba"])
def test_hits_are_those_of_a_scan(tmp_path, small_blocks, query):
    chance = random.Random(1)
    lines = [" ".join(chance.choices(["a", "b", "ab", "ba"], k=chance.randint(1, 9))) for _ in range(200)]
    add(tmp_path, *[document(f"http://h/{n}", "cs", "\n".join(lines[n : n + 4])) for n in range(0, 200, 4)])
    pattern = " ".join(r"\w+" if term == "*" else term.replace("*", r"\w*") for term in query.split())

    found = [(line, match) for line in lines for match in re.finditer(rf"(?=\b({pattern})\b)", line)]

    assert found
    assert [hit[3:] for hit in search(tmp_path, query)] == [(s[: m.start()], m[1], s[m.end(1) :]) for s, m in found]


@pytest.mark.parametrize("block", [20, 10_000])
def test_the_index_follows_a_running_crawl_from_checkpoint_to_checkpoint(tmp_path, monkeypatch, block):
    monkeypatch.setattr(index, "BLOCK_PIECES", block)
    (tmp_path / "cs.txt").write_bytes(b'<doc src="http://h/0">\n' + tagged("slovo " + "vata " * 30))
    with open_store(tmp_path, Recipe(), []) as store:
        store.add(*pages("1"), 0)
        store.checkpoint()
        for number in range(2, 6):
            store.add(*pages(number), number)
            store.files.flush()
            assert sources(tmp_path) == [str(n) for n in range(number)]
            store.checkpoint()


def test_an_interrupted_update_is_taken_up_again(tmp_path, small_blocks, monkeypatch):
    text = b"".join(b'<doc src="%s">\n%s' % (each.url.encode(), each.documents[0].tagged) for each in pages(*"abcdef"))
    (tmp_path / "cs.txt").write_bytes(text)
    passages = index._passages

    def interrupted(each):
        if each.metadata.id == "cs-4":
            raise KeyboardInterrupt
        return passages(each)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(index, "_passages", interrupted)
        sources(tmp_path)

    assert sources(tmp_path) == list("abcdef")


def test_an_edited_bare_file_is_indexed_anew(tmp_path, small_blocks):
    for name in ("first", "second"):
        (tmp_path / "cs.txt").write_bytes(f'<doc src="{name}">\n'.encode() + tagged("slovo " + "vata " * 30))
        assert sources(tmp_path) == [name]


def test_a_corpus_put_back_to_an_earlier_state_is_indexed_anew(tmp_path, out, small_blocks):
    shutil.copytree(add(out, *pages("a")), tmp_path / "backup")
    assert sources(add(out, *pages("b", "c"))) == ["a", "b", "c"]

    shutil.copytree(tmp_path / "backup", out, dirs_exist_ok=True)

    assert sources(add(out, *pages("x", "y"))) == ["a", "x", "y"]


def test_searches_at_the_same_time_index_each_document_once(tmp_path, small_blocks):
    add(tmp_path, *pages(*range(100)))
    with ThreadPoolExecutor(4) as pool:
        assert [len(found) for found in pool.map(sources, [tmp_path] * 4)] == [100] * 4


def test_a_folder_that_cannot_be_written_uses_its_index_only_while_that_is_current(tmp_path, monkeypatch, caplog):
    sources(add(tmp_path, *pages("a")))
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # permissions would not stop root
    caplog.set_level("INFO", "rpavouk")

    assert (len(search(tmp_path, "slovo")), caplog.messages) == (1, [])
    assert len(search(add(tmp_path, *pages("b")), "slovo")) == 2
    assert "this search only" in caplog.messages[0]


def test_lines_are_aligned_and_name_their_source(rpavouk, tmp_path):
    add(mixed(tmp_path), document("http://h/", "zh", "蜘蛛蜘蛛 pavouci \x1b"))

    done = rpavouk("search", tmp_path, "pavou*", "--width", 6)

    assert done.stdout.decode().splitlines() == [
        "      Pavouk tká s  cs  http://a.example/?x=1&y=2",
        "      Pavouk čeká.  cs  http://a.example/?x=1&y=2",
        "To je pavouk.       cs  http://b.example/",
        " 蜘蛛 pavouci \ufffd     zh  http://h/",
    ]
    assert done.stderr == b"4 matches (cs 3, zh 1).\n"


def test_the_output_can_be_limited_counted_or_json(rpavouk, tmp_path):
    done = rpavouk("search", mixed(tmp_path), "pavouk", "--limit", 1, "--json")

    assert json.loads(done.stdout)["right"] == " tká síť. Moucha letí!"
    assert b"3 matches (cs 3). The first 1" in done.stderr
    assert rpavouk("search", tmp_path, "A", "spider", "--count", "--languages", "en,cs").stdout == b"en\t1\ncs\t0\n"


@pytest.mark.parametrize(("query", "message"), [("* *", b"nothing to look for"), ("\udce8aj", b"not in UTF-8")])
def test_a_query_that_cannot_be_used_is_refused(rpavouk, tmp_path, query, message):
    assert message in rpavouk("search", mixed(tmp_path), query, status=1).stderr


@pytest.mark.parametrize("damage", [lambda _: b"", lambda whole: whole[:5000], lambda _: b"rubbish" * 1000])
def test_an_index_that_is_empty_cut_or_garbled_is_made_anew(rpavouk, tmp_path, damage):
    hits = rpavouk("search", mixed(tmp_path), "pavouk").stdout
    index.index_path(tmp_path).write_bytes(damage(index.index_path(tmp_path).read_bytes()))

    assert rpavouk("search", tmp_path, "pavouk").stdout == hits != b""
