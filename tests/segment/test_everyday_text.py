"""Text as people write it. Each line of sentences/LANGUAGE.txt has | between sentences, and ¶ for a line break."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from segment.test_segmenter import forms, sentences

from rpavouk.api.streams import Stages
from rpavouk.segment import normalise, split_list_items, wordlists

EIGHT = ["cs", "sk", "sl", "ru", "en", "de", "fr", "es"]
EXAMPLES = [
    pytest.param(path.stem, line, id=f"{path.name}:{number}")
    for path in sorted(Path(__file__).with_name("sentences").glob("*.txt"))
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
    if line and not line.startswith("#")
]


@pytest.mark.parametrize(("language", "marked"), EXAMPLES)
def test_sentences_end_where_a_reader_ends_them(language, marked):
    marked = marked.replace("¶", "\n")

    paragraphs = map(normalise, split_list_items([marked.replace("|", "")]))

    found = [sentence for text in paragraphs for sentence in sentences(text, language)]
    assert found == list(map(normalise, marked.split("|")))


def test_each_item_of_a_list_is_a_paragraph_of_plain_text():
    _, tagged = Stages(None).segment("Bring:\r\n- tea\r\n- milk\r\n", "en", None)

    assert tagged.count(b"<p>") == 3


def assert_tokens(marked, language):
    assert forms(marked.replace("|", ""), language) == marked.replace("|", " ").split()


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("de", "Bürger:innen Ärzt*innen Kolleg_innen Lehrer/innen Lehrer/-in Schüler(innen) Pilot·in jede:r|."),
        ("de", "KUND:INNEN Fahrer*Innen|, ein*e Mieter:innenverein"),
        ("de", "Thema|:|In Ort|:|Berlin und|/|oder km|/|s 3|*|n Preis|*|, Haus|(|innen hell|) Lage|: innen"),
        ("fr", "étudiant·e·s acteur·rice·s ami.e.s élu(e)s invité(e)(s) un/e chef·fe tou.te.s|."),
        ("fr", "et|/|ou Mbit|/|s fin|.|Le Accueil|·|Contact"),
        ("es", "niños/as alumno/a amig@s tod@ profesor(a) lector·a|, y|/|o km|/|h"),
        ("cs", "student/ka přišel/a učitel(ka) čtenář*ka autor_ka lékař:ka|, ano|/|ne Kč|/|kg"),
        ("sk", "žiak/čka prišiel/la študent*ka|, áno|/|nie"),
        ("sl", "učitelj/ica študent_ka rojen/a delavec(ka)|, in|/|ali"),
        ("ru", "студент(ка) должен(а) автор_ка читатель/ница|, и|/|или"),
        ("en", "Latin·x and|/|or note|:|in print|(|e|)"),
        ("ca", "col·lecció COL·LECCIÓ"),
    ],
)
def test_inclusive_spelling_stays_whole_and_other_punctuation_does_not(language, marked):
    assert_tokens(marked, language)


@pytest.mark.parametrize("language", EIGHT)
def test_an_exponent_stays_with_its_base_and_a_footnote_mark_does_not(language):
    assert_tokens("10⁹ 10⁻³ m² м³ x²|, H₂O CO₂ 1918|¹ Praha|¹² Praha|²,³ Praha|.|⁴", language)


@pytest.mark.parametrize(("language", "marked"), [("cs", "5|km²"), ("de", "80m² cm³"), ("ru", "км²"), ("es", "km|²")])
def test_a_unit_keeps_its_exponent_where_the_treebanks_do(language, marked):
    assert_tokens(marked, language)


def test_normalising_keeps_superscripts():
    assert normalise("10⁹\xa0m²  1918¹⁾ e\u0301ⁿ") == "10⁹ m² 1918¹⁾ éⁿ"


@pytest.mark.parametrize("rest", ["", " @ home", " me@example.org"])
def test_an_at_sign_elsewhere_does_not_change_a_name(rest):
    assert forms(f"a_b.com my_file.txt{rest}", "en")[:2] == ["a_b.com", "my_file.txt"]


@pytest.mark.parametrize(
    "text",
    [
        "The total was ten\n- or so he said - and we left.",
        "It rained\n- as it does there\nevery day in May\n- and we stayed in.",
        "Es war am\n3. Mai oder am\n9. Juni.",
        "It fell to\n-5 degrees, then to\n-8 at night.",
        "So it was\n*very* cold and\n*very* dark.",
    ],
)
def test_wrapped_prose_is_no_list(text):
    assert split_list_items([text]) == [text]


def test_an_item_keeps_its_wrapped_lines():
    first = "- On the second day of the journey we went by train as far as\nPrague"

    assert split_list_items([f"- Rest\n{first}"]) == ["- Rest", first]


@given(st.lists(st.sampled_from(["\n", "\n", " ", "- ", "• ", "1. ", "2. ", "a) ", "b) ", "😀 ", "A", "a", ":", "?"])))
def test_splitting_a_list_loses_nothing(pieces):
    assert "\n".join(split_list_items(["".join(pieces)])) == "".join(pieces)


@pytest.mark.parametrize("language", EIGHT)
def test_common_stems_are_sorted_lines_as_their_bisection_needs(language):
    stems = wordlists.common_stems(language)

    assert len(stems) > 1000
    assert stems == "".join(f"{stem}\n" for stem in sorted(set(stems.split())))
