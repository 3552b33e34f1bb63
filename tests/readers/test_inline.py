import random
import unicodedata

import pytest

from rpavouk.readers.html.page import parse_html

REST = "zwei Jahren Pause fährt die kleine Fähre wieder."


def text_of(html):
    return "|".join(parse_html(html).paragraphs)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('roku 1845<sup><a href="#fn2">2</a></sup>, kdy', "roku 1845 ², kdy"),
        ('Seite 12<a href="noten.html"><span><sup>3</sup></span></a> und', "Seite 12 ³ und"),
        ('année 1789<a href="#n4" role="doc-noteref">4</a>.', "année 1789 ⁴."),
        ('roku 1845<a href="#p2">2</a>', "roku 1845 2"),
        ('1845<sup><a href="#p2">2</a><a href="#p3">3</a></sup>', "1845 ² ³"),
        ('in 1845.<sup><a href="#n">12</a></sup>Then', "in 1845.¹² Then"),
        ('кроме<sup><a href="#a">1</a><a href="#b">2</a></sup>', "кроме ¹ ²"),
        ('x<sup><a href="#a">1</a>,<a href="#b">2</a></sup>', "x ¹,²"),
        ('río<sup><a href="#a">b</a></sup> y', "río ᵇ y"),
        ('leto 1991<sup><a href="#a">[1]</a></sup> je', "leto 1991[1] je"),
        ('leto<sup>[<a href="#a">1</a>]</sup>', "leto[1]"),
        ("v roku 1968<sup>7</sup> sa", "v roku 1968 ⁷ sa"),
        ("в 988<sup>12</sup> году", "в 988 ¹² году"),
        ("kroniky<sup>1)</sup> a", "kroniky ¹⁾ a"),
        ("studies<sup>2,5–7</sup> show", "studies ²,⁵⁻⁷ show"),
        ("der EU<sup>2</sup> und", "der EU ² und"),
        ("treatment<sup>a</sup> was", "treatment ᵃ was"),
        ("um 20<sup>1</sup>", "um 20 ¹"),
        ('1845<span style="vertical-align: super">2</span>', "1845 ²"),
        ("<sup>3</sup>Viz výše.", "³ Viz výše."),
    ],
)
def test_a_footnotes_mark_joins_no_word_or_number(html, text):
    assert text_of(html) == text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10<sup>9</sup> let", "10⁹ let"),
        ("6,02·10<sup>23</sup>", "6,02·10²³"),
        ("10<sup>-3</sup>, 10<sup>&minus;6</sup>, 10<sup>–</sup><sup>9</sup>", "10⁻³, 10⁻⁶, 10⁻⁹"),
        ("2<sup><b>64</b></sup> a 2<sup><i>n</i>+1</sup>", "2⁶⁴ a 2ⁿ⁺¹"),
        ("50 m<sup>2</sup>, 3 км<sup>3 </sup>воды, 9 m<sup>3</sup>/24 h", "50 m², 3 км³ воды, 9 m³/24 h"),
        ('<a href="/byt#mapa">byt 50 m<sup>2</sup></a>', "byt 50 m²"),
        ("(a+b)<sup>2</sup> = mc<sup>2</sup>", "(a+b)² = mc²"),
        ("Ca<sup>2+</sup>, SO<sub>4</sub><sup>2−</sup> a <sup>14</sup>C", "Ca²⁺, SO4²⁻ a ¹⁴C"),
        ("101<sub>2</sub>", "101₂"),
        ("10<sup>2.5</sup>", "10 2.5"),
        ("3<sup>1</sup>/<sub>2</sub> a <sup>3</sup>⁄<sub>4</sub>", "3 1/2 a 3⁄4"),
        ("$199<sup>99</sup>, 1999<sup>90</sup> Kč, od 8<sup>30</sup>", "$199⁹⁹, 1999⁹⁰ Kč, od 8³⁰"),
        ("19,<sup>99</sup> € a 5<sup>,50</sup> €", "19,99 € a 5,50 €"),
        ("20<sup>o</sup>C, Pages<sup>TM</sup>", "20°C, Pages™"),
        ("<math><msup><mn>10</mn><mn>9</mn></msup></math>", "10⁹"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1 2"),
    ],
)
def test_a_raised_number_keeps_its_meaning(html, text):
    assert text_of(html) == text


@pytest.mark.parametrize(
    "html",
    [
        "1<sup>st</sup>, 22<sup>nd</sup>, 4<sup>TH</sup>, 9<sup>am</sup>",
        "XIX<sup>e</sup>, xviii<sup>e</sup>, 1<sup>er</sup>, 2<sup>ème</sup>, M<sup>me</sup>, n<sup>o</sup> 5",
        "1.<sup>o</sup>, 3.<sup>er</sup>, Prof<sup>a</sup>, Mag.<sup>a</sup>, 5<sup>й</sup>, M<sup>c</sup>Donald",
        "H<sub>2</sub>O, C<sub>6</sub>H<sub>12</sub>O<sub>6</sub>, CO<sub>2</sub>-Ausstoß, v<sub>max</sub>",
        'cena<sup>*</sup>, Acme<sup>®</sup>, viz <a href="#k3">3</a>, strana<a href="/2">2</a>',
        "<sup>Ceny platí do konce roku 2024 a jen pro nové zákazníky.</sup>",
    ],
)
def test_other_raised_and_lowered_text_stays_in_its_word(html):
    assert text_of(html) == "".join(piece.partition(">")[2] for piece in f">{html}".split("<"))


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<img alt="N">ach Hause', "Nach Hause"),
        ('<span><a href="/"><img src=a alt="Ж"></a></span><b>или</b> были', "Жили были"),
        ('„<img alt="Š">umava“', "„Šumava“"),
        ('<img alt="¿Q">ué pasa?', "¿Qué pasa?"),
        ('<img alt="Ch">alupa', "Chalupa"),
        ('<img alt="L">’histoire', "L’histoire"),
        ("<img alt='Initial \"W\"'>hen", "When"),
        ('<img alt="Буквица В">есна', "Весна"),
        (f'<img alt="N">ACH {REST}', f"NACH {REST}"),
        (f'<img alt="N">\n ach {REST}', f"Nach {REST}"),
        ('<img alt="V"> roce 1845 strhla voda dva oblouky mostu.', "V roce 1845 strhla voda dva oblouky mostu."),
        ('Dvo<img alt="ř">ák', "Dvořák"),
    ],
)
def test_a_letter_that_is_a_picture_completes_its_word(html, text):
    assert text_of(html) == text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<img alt="Foto">das Boot', "das Boot"),
        ('<img alt="X">Schließen', "Schließen"),
        ('<img alt="F"> facebook', "facebook"),
        (f'<div><img alt="M"></div><p>nach {REST}', f"nach {REST}"),
        ('<img alt="x">zavřít', "zavřít"),
        ('<img alt="+">dodaj', "dodaj"),
        ('<img alt="Vitamin C">hilft', "hilft"),
        (f'<img alt="N">Nach {REST}', f"Nach {REST}"),
        (f'<img alt="N">NACH {REST}', f"NACH {REST}"),
        (f'Linie <img alt="U"> nach {REST}', f"Linie nach {REST}"),
    ],
)
def test_any_other_picture_gives_no_text(html, text):
    assert text_of(html) == text


@pytest.mark.parametrize("display", ["block", "flex", "grid", "list-item", "table-cell", " BLOCK !important"])
def test_an_element_styled_as_a_block_is_a_paragraph(display):
    assert text_of(f'před<span style="color:red;display:{display}">uvnitř</span>za') == "před|uvnitř|za"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<span style="float:left">cena</span>dohodou', "cena dohodou"),
        ('zprávy<i style="position:absolute">3</i>', "zprávy 3"),
        ('<div style="display:flex"><span>den</span><a href="/">noc</a>ráno</div>', "den noc ráno"),
        ('<b style="display:inline-block">den</b><b style="display:inline-block">noc</b>', "den noc"),
        ('<b style="display:inline-block;width:9em">jméno:</b>nikdo', "jméno: nikdo"),
        ('den<span style="display:inline-block;width:2em"></span>noc', "den noc"),
        ('<span style="margin-right:8px">Kultura</span>Divadlo', "Kultura Divadlo"),
        ('pilíř<span role="tooltip" hidden>Svislá podpěra</span>, který', "pilíř Svislá podpěra, který"),
    ],
)
def test_words_in_separate_boxes_do_not_run_together(html, text):
    assert text_of(html) == text


@pytest.mark.parametrize(
    "html",
    [
        '<span style="float:left;display:block;font-size:3em">Š</span>umava',
        '<span style="display:inline-block;margin-right:2px">Š</span>umava',
        'Šu<span style="display:inline-block">ma</span>va',
        'Šu<mark style="padding:0 2px">ma</mark>va',
        'Šu<span style="display:inline;float:none" data-style="display:block">ma</span>va',
        'Šu<span style="display:contents">ma</span>va',
        "".join(f'<span style="display:inline-block">{letter}</span>' for letter in "Šumava"),
        '<p style="display:flex">' + "".join(f'<b style="display:block">{letter}</b>' for letter in "Šumava"),
    ],
)
def test_a_style_does_not_split_what_is_read_as_one_word(html):
    assert text_of(html) == "Šumava"


def test_the_lines_of_a_highlighted_program_stay_one_paragraph():
    assert text_of('<pre><span style="display:flex">a = 1\n</span><span style="display:flex">b = 2') == "a = 1 b = 2"


def test_a_line_break_stays_in_a_paragraph_that_is_respelt():
    assert parse_html("5 m<sup>2</sup><br>6 m<sup>3</sup>").lines == {0: "5 m²\n6 m³"}


@pytest.mark.parametrize("rate_content", [False, True])
def test_no_soup_of_inline_markup_loses_a_character_or_leaves_spare_spaces(rate_content):
    styles = ["float:left", "display:inline-block", "display:flex", "vertical-align:super"]
    tags = ["sup", "sub", "a href=#n", "p", "br", "img alt=Q", *(f"span style={style}" for style in styles)]
    soup = [*(f"<{tag}>" for tag in tags), "</sup>", "</sub>", "</a>", "</span>", "1", "10", "žena", "m", " ", ".", "A"]
    chance = random.Random(1)
    for _ in range(3000):
        pieces = chance.choices(soup, k=14)

        paragraphs = parse_html("".join(pieces), rate_content=rate_content).paragraphs

        plain = unicodedata.normalize("NFKC", "".join(paragraphs)).replace(" ", "").replace("Q", "")
        assert plain == "".join(piece for piece in pieces if piece[0] not in "< ")
        assert paragraphs == [" ".join(paragraph.split()) for paragraph in paragraphs]
