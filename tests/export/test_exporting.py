import json
import re
import shutil

import pyarrow.parquet
import pytest
from export.corpora import add, document, mixed

from rpavouk import api

BARE = '<doc src="http://h/empty">\n<p>\n<doc src="http://h/old">\n<p>\n<s>\n<f>Starý\n'
COUNTERS = {
    "vert": lambda path: len(re.findall("^<doc ", path.with_suffix(".vert").read_text(), re.M)),
    "cwb": lambda path: len(re.findall("^<doc ", path.with_suffix(".vrt").read_text(), re.M)),
    "conllu": lambda path: path.with_suffix(".conllu").read_text().count("# newdoc id"),
    "jsonl": lambda path: path.with_suffix(".jsonl").read_text().count("\n"),
    "parquet": lambda path: pyarrow.parquet.read_table(path.with_suffix(".parquet")).num_rows,
    "text": lambda path: path.with_suffix(".txt").read_text().count("\n\n") + 1,
    "tei": lambda path: path.with_suffix(".xml").read_text().count("<TEI "),
}


def ids(folder):
    return [
        json.loads(line)["id"] for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines()
    ]


@pytest.mark.parametrize("name", COUNTERS)
def test_every_export_holds_as_many_documents_as_the_report_counts(rpavouk, tmp_path, out, name):
    for language in ("cs", "sk"):  # a file that a crawl goes on with, and one that stays bare
        (tmp_path / f"{language}.txt").write_text(BARE)
    languages = json.loads(rpavouk("report", mixed(tmp_path), "--json").stdout)["languages"]

    rpavouk("export", tmp_path, "--format", name, "-o", out)

    counts = {code: each["documents"] for code, each in languages.items()}
    assert {code: COUNTERS[name](out / code) for code in counts} == counts == {"cs": 4, "en": 1, "sk": 1, "zh": 1}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--languages", "zh, en"], "d4 d5"),
        (["--min-confidence", "0.9"], "d1 d2 d4 d5"),
        (["--licence", "cc-by"], "d1"),
        (["--licence", "CC0, CC BY-NC 4.0"], "d2"),
        (["--licence", "any"], "d1 d2"),
        (["--without-label", "no-ai-training", "--languages", "cs"], "d1 d2"),
    ],
)
def test_filters_choose_documents(rpavouk, tmp_path, out, options, expected):
    rpavouk("export", mixed(tmp_path), "--format", "jsonl", "-o", out, *options)
    assert ids(out) == expected.split()


def test_a_document_without_a_record_does_not_pass_for_one_without_an_opt_out(rpavouk, tmp_path, out):
    (tmp_path / "cs.txt").write_text(BARE)
    add(tmp_path, document("http://h/new", "cs", "Nový"))

    done = rpavouk("export", tmp_path, "--format", "jsonl", "-o", out, "--without-label", "tdm-reserved")

    assert ids(out) == ["d1"]
    assert b"1 left out for having no record" in done.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--languages", "de"], b"no documents in de. It holds cs, en, zh"), (["--licence", "CC0"], b"passes the filter")],
)
def test_exporting_nothing_is_an_error(rpavouk, tmp_path, out, options, message):
    assert message in rpavouk("export", mixed(tmp_path), "--format", "tei", "-o", out, *options, status=1).stderr


@pytest.mark.parametrize("target", ["one", "two"])
def test_plain_text_never_replaces_a_corpus(rpavouk, tmp_path, target):
    mixed(tmp_path / "one"), mixed(tmp_path / "two")
    before = (tmp_path / target / "cs.txt").read_bytes()

    rpavouk("export", tmp_path / "one", "--format", "text", "-o", tmp_path / target, status=1)

    assert (tmp_path / target / "cs.txt").read_bytes() == before


def test_a_failed_export_leaves_the_earlier_file_whole(rpavouk, tmp_path, out):
    (tmp_path / "cs.txt").write_text(BARE)
    rpavouk("export", tmp_path, "--format", "text", "-o", out)
    (tmp_path / "cs.txt").write_text(BARE * 2 + "oops\n")

    assert b"cs.txt, line 13" in rpavouk("export", tmp_path, "--format", "text", "-o", out, status=1).stderr
    assert {path.name: path.read_text() for path in out.iterdir()} == {"cs.txt": "Starý\n"}


def test_a_language_file_that_is_not_read_is_named(rpavouk, tmp_path, out):
    (mixed(tmp_path) / "de.txt").write_text(f"Mein Korpus\n{BARE}")
    assert b"de.txt: it does not begin with <doc" in rpavouk("export", tmp_path, "-f", "freq", "-o", out).stderr


@pytest.mark.parametrize("has_state", [True, False])
@pytest.mark.parametrize(
    "name",
    [
        *("cs-backup", "cs (1)", "cs - Copy", "cs copy 2", "Copy of cs", "cs – kopie", "cs.bak", "cs_old", "cs2"),
        *("cs-2026-01-31", "de-backup", "cs (Jana's conflicted copy 2026-01-31)"),
    ],
)
def test_a_file_that_is_named_as_a_copy_is_no_language(tmp_path, out, caplog, name, has_state):
    (mixed(tmp_path) / f"{name}.txt").write_text(BARE)
    if not has_state:
        shutil.rmtree(tmp_path / ".rpavouk")

    assert [path.stem for path in api.export(tmp_path, "freq", out)] == ["cs", "en", "zh"]
    assert f"Passed over {tmp_path / name}.txt: it looks like a copy" in caplog.text


@pytest.mark.parametrize("name", ["czech", "before cleaning", "cs-yesterday"])
def test_an_earlier_state_of_a_file_is_no_language_under_any_name(tmp_path, name):
    add(tmp_path, document("http://h/1", "cs", "První"))
    shutil.copy(tmp_path / "cs.txt", tmp_path / f"{name}.txt")
    add(tmp_path, document("http://h/2", "cs", "Druhý"))

    assert api.Corpus(tmp_path).languages == ["cs"]
    shutil.rmtree(tmp_path / ".rpavouk")
    assert api.Corpus(tmp_path).languages == ["cs"]


def test_the_languages_of_a_users_models_may_have_any_name(tmp_path):
    plain, odd = ["cs", "cs-formal", "czech", "es-419", "lang1", "lang2", "old_czech", "pt-BR", "čeština"], ["cs-old"]
    add(tmp_path, *(document(f"http://h/{name}", name, name) for name in plain + odd))

    assert api.Corpus(tmp_path).languages == sorted(plain + odd)
    shutil.rmtree(tmp_path / ".rpavouk")
    assert api.Corpus(tmp_path).languages == plain
