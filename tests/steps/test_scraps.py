import pytest
from blog import HEADLINES, frame, paragraphs, text
from samples import invented
from steps.results import fate, texts
from web import prose

NAMES = "Jordi Puig, Montserrat Vila, Pere Casals, Núria Ferrer, Josep Soler i Mercè Roca"
ENGLISH = prose("en", "en")[1]


def article(*more):
    return frame(HEADLINES[0], f"<article><h1>{HEADLINES[0]}</h1><p>{text(0)[0]}{''.join(more)}<p>{text(0)[1]}")


def test_names_stay_with_the_text_of_their_page(cleaned):
    assert texts(cleaned(article(f"<p>{NAMES}"))) == {"cs": [HEADLINES[0], text(0)[0], NAMES, text(0)[1]]}


def test_a_page_of_names_is_no_document(cleaned):
    names = ["Jordi Puig i Vila", "Montserrat Casals", "Núria Ferrer Soler", "Mercè Roca Bosch", "Pere Vidal Serra"]
    people = [f"{one.split()[0]} {other.split(maxsplit=1)[1]}" for one in names for other in names]

    assert fate(cleaned(frame("Členové", paragraphs(people)))) == "stub"


def test_one_short_sentence_in_another_language_is_in_neither_file(cleaned):
    page = cleaned(article("<p>You have to see this with your own eyes before you believe it."))

    assert (texts(page), page.dropped["scrap"]) == ({"cs": [HEADLINES[0], *text(0)[:2]]}, 1)


def test_running_text_in_another_language_is_a_document(cleaned):
    assert texts(cleaned(article(f"<p>{ENGLISH}")))["en"] == [ENGLISH]


@pytest.mark.parametrize("title", ['<a href="https://other.test/">{}</a>', "{}"])
def test_a_title_and_the_comment_after_its_line_break_are_parted(cleaned, title):
    english = "Why the rivers of the north are running dry and what we can all do about it"
    comment = "Pěkný článek o tom, proč řeky vysychají."

    found = texts(cleaned(article(f"<p>{ENGLISH}<p>{title.format(english)}<br>{comment} {text(1)[1]}")))

    assert found["en"] == [ENGLISH, english]
    assert f"{comment} {text(1)[1]}" in found["cs"]


def test_lines_in_one_language_stay_one_paragraph(cleaned):
    wrapped = text(1)[1].replace(". ", ".<br>")

    assert text(1)[1] in texts(cleaned(article(f"<p>{wrapped}")))["cs"]


def test_a_long_comment_after_an_english_title_is_not_english(cleaned):
    mixed = f"Why the rivers of the north are running dry and what we can all do about it – {text(1)[1]}"

    assert texts(cleaned(article(f"<p>{mixed}"))) == {"cs": [HEADLINES[0], text(0)[0], mixed, text(0)[1]]}


def test_prose_with_formulas_stays_and_an_unknown_language_goes(cleaned):
    formula = "Když se a = 10 a b = 20, tak je a + b == 30, "
    formula += "ale a * b == 200, a to se do 8 nevejde, jak je vidět na { } a < >."

    page = cleaned(article(f"<p>{formula}<p>{text(1)[1]}<p>{invented(2)}"))

    assert (formula in texts(page)["cs"], page.dropped["unknown-language"]) == (True, 1)
