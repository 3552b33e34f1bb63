import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpavouk.corpus import tagged
from rpavouk.segment import Segmenter, alphabet, normalise

SEGMENTER = Segmenter()
PIECES = [*".,!?…:;'\"„“«»()[]<>&@#/-_ \n\xa0\xad\u200b\u200d\u0301aAž1。蜘のก😀🇨", "http://", "Dr.", "a.cz", " the "]
TEXT = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)
LANGUAGES = st.sampled_from(["cs", "en", "de", "fr", "es", "ru", "fi", "el", "ja", "qaa"])


def sentences(text, language, segmenter=SEGMENTER):
    (written,) = segmenter.tagged([(normalise(text), language, ())])
    return [sentence.tokens for paragraph in tagged.parse(written) for sentence in paragraph.sentences]


def forms(text, language):
    return [token.form for sentence in sentences(text, language) for token in sentence]


def joined(tokens):
    return "".join(token.form + " " * token.space_after for token in tokens).rstrip(" ")


def test_the_tagged_format():
    assert SEGMENTER.tagged([("Ahoj, světe! A&B <3", "cs", ()), ("", "cs", ())]) == [
        "<p>\n<s>\n<f>Ahoj\n<D>\n<f>,\n<f>světe\n<D>\n<f>!\n<s>\n<f>A&amp;B\n<f>&lt;3\n".encode(),
        b"",
    ]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("cs", "česko|-|slovenský |např|. |3,5|kg |bude|-|li"),
        ("en", "Dr. |Brown |doesn't |e-mail |well|-|known |U.S. |firms |$|1,250.50"),
        ("de", "am |3. |Oktober |z.B. |im |Nord|-|Süd|-|Zug"),
        ("fr", "l'|eau |d'|aujourd'hui |a|-t-il |coûté |2 001 |euros"),
        ("es", "¿|Ganó |2-1|?"),
        ("ru", "кто-то |из |Санкт-Петербурга|?!"),
        ("ja", "蜘蛛|が|巣|を|作る|。"),
        ("ja", "ディストリビューション|を|選ぶ"),
        ("zh", "我们|喜欢|蜘蛛|。"),
        ("th", "ฉัน|ชอบ|แมว"),
        ("hi", "यह |हिन्दी |है|।"),
    ],
)
def test_words_follow_their_languages_convention(language, expected):
    assert forms(expected.replace("|", ""), language) == [form.strip() for form in expected.split("|")]


@pytest.mark.parametrize(
    "token",
    [
        *(
            "https://example.org/a_(b)?x=1&y=2",
            "www.example.cz/o-nas",
            "jan.novak+x@example.org",
            "#pavouci",
            "@someone",
        ),
        *(
            "👩‍👩‍👧",
            "👍🏽",
            "🇨🇿",
            ":-)",
            "3.14159",
            "12:30",
            "25.12.2026",
            "می‌خواهم",
            "index.html",
            "/etc/apt/sources.list",
        ),
    ],
)
@pytest.mark.parametrize("language", ["cs", "en", "qaa"])
def test_web_text_stays_whole(token, language):
    assert forms(f"a {token}, b", language) == ["a", token, ",", "b"]


def test_invisible_characters_neither_split_nor_pollute_words():
    assert forms("\ufeffpa\xadvo\u200buk pavouc\u030ci\u0301", "cs") == ["pavouk", "pavoučí"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("cs", "Dne 5. května přijel doc. J. Novák, tj. náš host. |„Vítejte!“ řekl starosta. |Pak se šlo na oběd."),
        ("cs", 'Řekl: " Přijdeme zase zítra. " |Odpověď nepřišla.'),
        ("cs", "Zákon má 375. členění neprošlo."),
        ("sl", "Podjetje Pajek d. o. o. je iz Maribora. |Ustanovili so ga lani."),
        ("de", "Am 3. Oktober kam Prof. Meier. |Es regnete, d. h. wir blieben zu Hause."),
        ("en", "Mr. Smith left at 5 p.m. on Friday. |Did he return? |Nobody knows."),
        ("en", "The mill closed in winter. [17] |Its owner moved away. [18]"),
        ("en", "Okay. |Yeah. |Fine."),
        ("fr", "M. Dupont a dit : « Je reviens demain. » |Personne ne le croit."),
        ("es", "¿Vienes? |¡Claro que sí! |La Sra. García también."),
        ("ru", "А. С. Пушкин жил на ул. Мойке. |Там 13 чел. / км и др. данные."),
        ("el", "Πού είναι ο κ. Νίκος; |Στο σπίτι."),
        ("ja", "「行こう。」と言った。|雨が降った。"),
        ("hi", "यह घर है। |वह पेड़ है।"),
        ("ar", "أين البيت؟ |هو هناك."),
    ],
)
def test_sentences(language, expected):
    assert list(map(joined, sentences(expected.replace("|", ""), language))) == [s.strip() for s in expected.split("|")]


@pytest.mark.parametrize("content", ["Zplnom.\n", "\ufeff# mine\r\n\r\n  ZPLNOM  \r\n"])
def test_a_user_can_add_abbreviations(tmp_path, content):
    (tmp_path / "list").write_text(content)
    text = "Podepsal to zplnom. Novák."

    assert [len(sentences(text, "cs", each)) for each in (SEGMENTER, Segmenter([tmp_path / "list"]))] == [2, 1]


def test_each_run_is_split_by_its_own_rules_and_tagged():
    (written,) = SEGMENTER.tagged([("Je tu Dr. No. Here is Dr. No.", "cs", [(0, "cs"), (14, "en")])], "word")

    assert b'<f lang="cs">Dr\n' in written
    assert b'<s lang="en">\n<f lang="en">Here\n<f lang="en">is\n<f lang="en">Dr.\n' in written


@given(TEXT)
def test_normalising_is_what_it_obviously_should_be(text):
    visible = re.sub("[\ud800-\udfff]", "", alphabet.INVISIBLE.sub("", text))

    assert normalise(text) == unicodedata.normalize("NFC", " ".join(visible.split()))


@given(TEXT, LANGUAGES)
def test_nothing_is_lost_or_invented(text, language):
    assert joined([token for sentence in sentences(text, language) for token in sentence]) == normalise(text)


@pytest.mark.parametrize("unit", [".", '"', "&", "a", "1.", "a-", "😀\u200d", "\u0301", "𠀀", "http://a/"])
def test_no_token_reaches_4096_bytes(unit):
    (written,) = SEGMENTER.tagged([(normalise(unit * 100_000), "en", ())])

    assert 0 < max(map(len, written.split(b"\n"))) < 4096


def test_a_remembered_paragraph_is_not_mistaken_for_one_in_another_language_or_level():
    remembering = Segmenter(remember=True)
    calls = [([("Dr. No", language, ())], level) for language in ("cs", "en", "cs") for level in (None, "paragraph")]

    assert [remembering.tagged(*call) for call in calls] == [SEGMENTER.tagged(*call) for call in calls]
