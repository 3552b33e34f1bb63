import gzip
import json
import random
import shutil
import subprocess
import sys
from itertools import islice, product
from string import ascii_lowercase

import pytest
from samples import TEXTS, invented
from web import prose

from rpavouk import api
from rpavouk.errors import ModelError
from rpavouk.language import Recogniser, loading
from rpavouk.language.fit import byte_model
from rpavouk.language.identify import letters
from rpavouk.language.models import words_of
from rpavouk.language.train import export_bundled, include_bundled, train_language

BULGARIAN = (
    "Горският пазач наблюдава птиците край езерото всяка събота сутрин. Дъщерята на съседа поправя покрива на старото "
    "училище, когато вятърът утихне. Кметът разказва за живота в планината и търси път през долината. Младият лекар "
    "учи децата да плуват в реката, въпреки че навън е студено. Възрастният рибар засажда дървета покрай пътя. "
)


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "qaa.txt").write_text(invented(1500))
    return tmp_path / "texts"


def identified(rpavouk, models, *lines):
    said = rpavouk("identify", "--json", "--lines", "--models", models, stdin="\n".join(lines).encode()).stdout
    return [json.loads(line)["language"] for line in said.splitlines()]


def test_the_bundle_has_507_languages_and_describes_each(rpavouk):
    models = {each["model"]: each for each in map(json.loads, rpavouk("models", "list", "--json").stdout.splitlines())}
    lines = {line.split()[0]: " ".join(line.split()) for line in rpavouk("models").stdout.decode().splitlines()}

    assert len({name.partition("-")[0] for name in models}) == 507
    assert all(
        each["genres"] and each["script"] and each["words"] and each["name"] != code for code, each in models.items()
    )
    assert models["cs"]["encodings"] == ["utf-8", "cp1250", "iso8859-2", "cp852", "mac-latin2"]
    assert (models["uz"]["script"], models["uz-Cyrl"]["script"]) == ("Latn", "Cyrl")
    assert lines["cs"].startswith("cs Czech Latn")
    assert f"F1 {models['cs']['f1']} utf-8" in lines["cs"]
    assert "Bible not measured" in lines["abc"]


def test_a_folder_may_hold_hundreds_of_models(tmp_path, monkeypatch):
    monkeypatch.setattr(byte_model, "SAMPLED_WORDS", 100)
    generator = random.Random(0)
    vocabularies = {
        f"x{first}{second}": ["".join(generator.choices(ascii_lowercase, k=5)) for _ in range(12)]
        for first, second in islice(product(ascii_lowercase, repeat=2), 300)
    }
    for name, words in vocabularies.items():
        (tmp_path / f"{name}.utf-8.frq").write_bytes(api.train_frq(" ".join(generator.choices(words, k=200)).encode()))

    recogniser = Recogniser.load(tmp_path)

    assert [recogniser.identify([" ".join(words)]).closest for words in vocabularies.values()] == list(vocabularies)


def test_plain_trigram_files_tell_language_encoding_and_unknown(exported):
    recogniser = Recogniser.load(exported)

    assert (exported / "cs.MacCentralEurRoman.frq").exists()
    assert recogniser.choose_encoding(TEXTS["cs"].encode("cp852")) == "cp852"
    assert [recogniser.identify([TEXTS[code]]).language for code in ("cs", "sk", "ru", "en", "de", "pl", "el")] == [
        *("cs", "sk", "ru", "en", None, None, None)
    ]


def test_letter_frequencies_tell_bulgarian_from_russian():
    shares = letters.shares_of(words_of(" ".join(prose("training", "ru", paragraphs=50))))

    assert letters.divergence(" ".join(prose("other", "ru", 4)), shares) < 0 < letters.divergence(BULGARIAN * 3, shares)


@pytest.mark.parametrize(
    ("language", "codec"), [("cs", "iso-8859-2"), ("cs", "cp1250"), ("ru", "koi8-r"), ("cs", "utf-8")]
)
def test_the_encoding_of_a_model_without_one_in_its_name_is_inferred(exported, tmp_path, language, codec):
    shutil.copy(exported / f"{language}.{codec}.frq", tmp_path / f"{language}.frq")
    data = TEXTS[language].encode(codec)

    assert data.decode(Recogniser.load(tmp_path).choose_encoding(data)) == TEXTS[language]


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("cs.cp1250.frq", "cs.utf-8.frq", "is named UTF-8"),
        ("cs.utf-8.frq", "cs.latin2.frq", "its n-grams are UTF-8"),
        ("cs.utf-8.frq", "cs.czech.frq", "not an encoding"),
        ("cs.utf-8.frq", "cs.txt", r"no \*\.frq"),
    ],
)
def test_a_misnamed_model_is_refused(exported, tmp_path, source, name, message):
    shutil.copy(exported / source, tmp_path / name)

    with pytest.raises(ModelError, match=message):
        Recogniser.load(tmp_path)


@pytest.mark.parametrize("more", ["", "网\t0\t5\n"])
def test_a_list_of_whole_chinese_words_is_refused_with_the_cause(tmp_path, more):
    (tmp_path / "qaa.utf-8.frq").write_bytes(b"abc\t1\t1\n")
    (tmp_path / "qaa.words").write_text(f"# rpavouk words 1\n蜘蛛\t2\t0\n{more}", "utf-8")

    with pytest.raises(ModelError, match=r"qaa\.words counts no single character"):
        Recogniser.load(tmp_path)


def test_a_script_subtag_names_only_the_model(exported, tmp_path):
    shutil.copy(exported / "ru.utf-8.frq", tmp_path / "ru-Cyrl.utf-8.frq")

    assert Recogniser.load(tmp_path).identify([TEXTS["ru"]]).language == "ru"


def test_a_folder_keeps_the_fingerprint_that_corpora_have_stored(tmp_path):
    (tmp_path / "cs.utf-8.frq").write_bytes(b"abc\t1\t1\n")
    (tmp_path / "cs.words").write_bytes("# rpavouk words 1\nžena\t2\t0\n".encode())
    (tmp_path / "sk.frq").write_bytes(b"abc\t1\t1\n")
    include_bundled(tmp_path)

    assert Recogniser.load(tmp_path).fingerprint == "1c8104759f9fdf53"


def test_a_large_folder_is_compiled_once_and_again_if_its_cache_is_damaged(exported, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(loading, "CACHE_FROM_BYTES", 0)
    shutil.copy(exported / "en.utf-8.frq", tmp_path)
    Recogniser.load(tmp_path)
    [cached] = (tmp_path / "cache" / "rpavouk").iterdir()
    table = cached.read_bytes()

    cached.write_bytes(table.replace(b'["en","en"', b'["xx","xx"'))
    assert Recogniser.load(tmp_path).languages == ["xx"]

    cached.write_bytes(table[:-1])
    assert Recogniser.load(tmp_path).languages == ["en"]
    assert cached.read_bytes() == table


def test_identifying_with_the_bundle_does_not_load_numpy():
    script = (
        "import sys, rpavouk.language.train; from rpavouk.language import Recogniser;"
        "print(Recogniser.load().identify(['thoughtful']).language, 'numpy' in sys.modules)"
    )

    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["en", "False"]


def test_exported_models_are_listed_with_their_encodings(tmp_path):
    assert export_bundled(tmp_path / "new", ["MN", "ga"]) == ["ga", "mn"]
    assert [(name, sorted(encodings)) for name, encodings in api.list_models(tmp_path / "new").items()] == [
        ("ga", ["cp1252", "iso8859-1", "utf-8"]),
        ("mn", ["cp1251", "utf-8"]),
    ]


def test_training_reports_the_words_and_the_usual_encodings_before_the_extra_ones(tmp_path):
    (tmp_path / "mn.txt").write_text("нэг хоёр гурав. " * 20, "utf-8")

    trained = train_language("mn", tmp_path / "mn.txt", tmp_path, ["koi8-r", "cp1251"])

    assert trained == ("mn", 60, ["utf-8", "cp1251", "koi8-r"])


def test_export_leaves_someone_elses_model_alone(rpavouk, tmp_path):
    (tmp_path / "en.utf-8.frq").write_bytes(b"mine")

    rpavouk("models", "export", "-o", tmp_path, "--languages", "en", status=1)

    assert (tmp_path / "en.utf-8.frq").read_bytes() == b"mine"


def test_a_trained_folder_replaces_the_bundle_or_adds_to_it(rpavouk, texts, tmp_path):
    lines = invented(1, seed=1).strip(), TEXTS["cs"]

    rpavouk("models", "train", texts, "-o", tmp_path / "own", "--encodings", "latin1")
    rpavouk("models", "train", texts, "-o", tmp_path / "both", "--with-bundled")

    files = sorted(path.name for path in (tmp_path / "own").iterdir())
    assert files == ["qaa.abbr", "qaa.iso-8859-1.frq", "qaa.utf-8.frq", "qaa.words"]
    assert identified(rpavouk, tmp_path / "own", *lines) == ["qaa", None]
    assert identified(rpavouk, tmp_path / "both", *lines) == ["qaa", "cs"]


def test_training_learns_abbreviations(rpavouk, texts, tmp_path):
    rpavouk("models", "train", texts, "-o", tmp_path)

    assert b"<f>zrq.\n" in rpavouk("segment", "--models", tmp_path, stdin="Qha zvö zrq. Xwyþky fja.".encode()).stdout


def test_the_same_text_gives_the_same_bundle_however_it_was_saved(rpavouk, texts, tmp_path):
    rpavouk("models", "train", texts, "-o", tmp_path / "first", "--as-bundle")
    (texts / "qaa.txt").write_text(invented(1500), "utf-8-sig", newline="\r\n")
    rpavouk("models", "train", texts, "-o", tmp_path / "second", "--as-bundle")

    first, second = (
        {path.name: path.read_bytes() for path in tmp_path.glob(f"{n}/**/*.*")} for n in ("first", "second")
    )
    assert first == second
    assert sorted(first) == ["1.bin", "learnt.z", "trigrams.zip"]


@pytest.mark.parametrize(("content", "message"), [(b"only three words", "only 3 words"), (b"\xe8\xe9 a", "not UTF-8")])
def test_an_unusable_text_is_named(rpavouk, texts, tmp_path, content, message):
    (texts / "qaa.txt").write_bytes(content)

    assert message in rpavouk("models", "train", texts, "-o", tmp_path, status=1).stderr.decode()


def test_a_packed_text_that_is_garbled_inside_is_named(tmp_path):
    (tmp_path / "qaa.txt.gz").write_bytes(gzip.compress(b"")[:10] + b"\xff" * 40)

    with pytest.raises(api.RpavoukError, match=r"qaa\.txt\.gz is damaged"):
        api.train(tmp_path, tmp_path / "models")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (invented(1500), None),
        (invented(100), "too few to tell its language from related ones"),
        (invented(1500) + "\n".join(prose("stray", "en", paragraphs=60)), "reads as English (en), such as"),
        ("\n".join(prose("known", "cs", paragraphs=100)), "If that is its language, call it cs.txt"),
    ],
    ids=["good", "small", "partly known", "known"],
)
def test_training_says_what_is_doubtful_about_a_text(rpavouk, texts, tmp_path, text, doubt):
    (texts / "qaa.txt").write_text(text, "utf-8")

    said = rpavouk("models", "train", texts, "-o", tmp_path / "models").stderr.decode()

    assert doubt in said if doubt else len(said.splitlines()) == 1
    assert (tmp_path / "models" / "qaa.words").exists()


@pytest.mark.parametrize(
    ("name", "language", "model", "doubt"),
    [("CS", "cs", "cs", "which has learnt from more text"), ("uz", "ru", "uz", "To keep that, call it uz-Cyrl.txt")],
)
def test_training_says_which_bundled_model_is_lost(tmp_path, caplog, name, language, model, doubt):
    (tmp_path / f"{name}.txt").write_text("\n".join(prose("own", language, paragraphs=10)), "utf-8")

    assert list(api.train(tmp_path, tmp_path / "models", with_bundled=True)) == [model]
    assert doubt in caplog.text


def test_words_that_were_stored_with_an_apostrophe_letter_still_count(tmp_path):
    words = ["qhaʼzvö", "xwyʼþky", "fjaʼðru", "zvuʼqhö"]
    for name, own in {"qaa": words, "qab": ["qhö", "zva", "xwu", "þka"]}.items():
        (tmp_path / f"{name}.utf-8.frq").write_bytes(api.train_frq(" ".join(own * 50).encode()))
        (tmp_path / f"{name}.words").write_text("# rpavouk words 1\n" + "".join(f"{w}\t50\t0\n" for w in own), "utf-8")

    assert Recogniser.load(tmp_path).identify([" ".join(words * 5)]).language == "qaa"


def test_evaluate_gives_accuracy_by_length_and_confusions(rpavouk, texts):
    (texts / "cs.txt").write_text(" ".join(prose("held out", paragraphs=30)))
    arguments = ["models", "evaluate", texts, "--lengths", "5,200", "--samples", "20"]

    short, long = map(json.loads, rpavouk(*arguments, "--json").stdout.splitlines())

    assert short["language"] < long["language"] == 100
    assert long["confusion"] == {"cs": {"cs": 20}, "qaa": {"unknown": 20}}
    assert rpavouk(*arguments).stdout.decode().splitlines()[-3].split() == ["cs", "qaa", "unknown", "other"]
