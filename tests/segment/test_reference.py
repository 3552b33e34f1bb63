"""The tokeniser's kernels against the plain Python of reference_tokeniser.py."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from segment import reference_tokeniser

from rpavouk.segment import Segmenter, normalise, rules, unpack_spans

SENTENCES = {
    "cs": [
        "Dne 5. 10. 2026 ujel doc. Novák 42,5km po česko-slovenském pomezí, tj. víc než d'Artagnan...",
        "Bude-li pršet, pište na jan.novak+vylet@example.org (nebo viz www.example.cz/o-nas?a=(1)).",
    ],
    "sk": ["„Kto zjedol 3kg bryndze?!“ spýtal sa Ľubo o 12:30 :-) a poslal súbor ZOZNAM.PDF na #obed."],
    "sl": ["Podjetje Pajek d.o.o. je 3. maja prodalo 1.250 rdeče-belih mrež za 9,90 € oz. -15 %."],
    "de": [
        "Am 3. Oktober fährt z.B. der Nord-Süd-Zug i.d.R. um 7:05 – geht's um AT&T oder H&M... ^_^",
        "Leser:innen, Lehrer/-in",
    ],
    "en": [
        "Dr. O'Neil's e-mail says the well-known U.S. firm paid $1,250.50 on 12/25/2026, its 3rd 5kg order?!",
        "Call 713-555-0100 or 555-0199 (not 1990-1995), or ask root@localhost why /etc/hosts lacks __init__ <3",
        "See [https://example.org/a_(b)?x=1&y=2], then example.com:8080/x; so.It. is @someone's :P ***",
    ],
    "fr": [
        "L’eau d'aujourd'hui a-t-elle coûté 2 001 euros jusqu'à -5 °C ? Dis-le-moi, c'est-à-dire vite.",
        "Qu'«il» aille au rendez-vous d'Aix-la-Chapelle le 14/7, avec 'le' billet de 1999 200 et 2 100m.",
        "Cher·e·s ami.e.s, salarié(e)s et élu(e)(s) : tod@s, amig@.",
    ],
    "es": ["¿Ganó el Atlético 2-1 en EE.UU. el 12/10/2025? ¡Sí, Sra. García, con +3 puntos y una col·lecció! 🇪🇸🇲🇽"],
    "ru": ["Кто-то из Санкт-Петербурга (т.е. А.С. Петров) купил 2,5 кг на сайте shop.рф))) Правда?.. 👩‍👩‍👧👍🏽"],
    "pl": ["Gdybyś miał(a) 10⁹ m² H₂O w 1918¹ i km²,³ xD to a_b.com:-D pisz."],
    "fi": ["EU:ssa on 27 maata, ja YK:hon kuuluu 1 000 järjestöä."],
    "he": ['צה"ל הודיע על ג׳יפ חדש.'],
    "ja": ["ディストリビューションはhttps://example.jp/蜘蛛 とexample.jp/aを見て、#蜘蛛abcで選ぶ。"],
}
LANGUAGES = st.sampled_from([*SENTENCES, "it", "qaa"])
WORDS = """a l t T U S z ab Dr word Word e non jusqu aujourd'hui rendez-vous -t -il -le EU AT www .cz .COM http:// /etc
1 12 000 0100 kg th __ :- <3 ^^ ))) צ 蜘蛛 の カ タ ภาษา 😀 🇨 🏽 \u200d \u0301 in innen Innen s (e) ² ⁻ ₂ km xD 1918"""
PIECES = st.sampled_from([*WORDS.split(), *"    ....,,!?…::;''’´\"()[]<&@#//--‐−+_=^*·。"])


@cache
def segmenter_that_attaches_no_dots(language):
    switches = rules.switches_of(language) | {"attach_dots": False}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "switches_of", lambda _: switches)
        segmenter = Segmenter()
        segmenter.spans("", language)  # builds the language's rules
    return segmenter


def assert_agree(text, language):
    text = normalise(text)
    spans = unpack_spans(segmenter_that_attaches_no_dots(language).spans(text, language))

    assert [(text[span.start : span.end], span.is_word) for span in spans] == reference_tokeniser.tokens(text, language)


@pytest.mark.parametrize("language", SENTENCES)
def test_they_agree_on_every_languages_sentences_by_these_rules(language):
    for sentences in SENTENCES.values():
        assert_agree(" ".join(sentences), language)


@pytest.mark.parametrize(
    "text", ["a" * 1601, "111" + " 000" * 500, "-111" + " 000" * 500, "a." * 20, "ab-" * 26 + "c.cz"]
)
def test_they_agree_beyond_the_limits(text):
    assert_agree(text, "fr")


@settings(max_examples=300)
@given(st.lists(PIECES, min_size=10, max_size=60).map("".join), LANGUAGES)
def test_they_agree_on_jumbled_pieces(text, language):
    assert_agree(text, language)


@given(st.lists(PIECES | st.characters(), max_size=30).map("".join), LANGUAGES)
def test_they_agree_on_any_characters(text, language):
    assert_agree(text, language)
