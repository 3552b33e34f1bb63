from blog import HEADLINES, frame, paragraphs, text
from steps.results import texts
from web import prose

BODY = f"<article>{paragraphs(text(0))}</article>"


def test_a_headline_in_the_sites_header_comes_first(cleaned):
    html = frame(HEADLINES[0], BODY).replace("<nav>", f'<header class="banner"><h1>{HEADLINES[0]}</h1></header><nav>')

    page = cleaned(html)

    assert (texts(page), page.documents[0].roles) == ({"cs": [HEADLINES[0], *text(0)]}, "1pppp")


def test_the_title_stands_in_for_a_headline_that_is_not_shown(cleaned):
    assert texts(cleaned(frame(HEADLINES[0], BODY))) == {"cs": [HEADLINES[0], *text(0)]}


def test_a_headline_in_another_language_stays_with_its_article(cleaned):
    headline = "What we have learned from the swans"

    assert texts(cleaned(frame(headline, f"<h1>{headline}</h1>{BODY}"))) == {"cs": [headline, *text(0)]}


def test_a_sites_name_is_not_put_above_a_bold_first_line(cleaned):
    html = f"<title>Spolek Lípa</title><article><p><b>{HEADLINES[0]}</b>{paragraphs(text(0))}</article>"

    assert texts(cleaned(html)) == {"cs": [HEADLINES[0], *text(0)]}


def test_a_headline_goes_to_the_document_of_its_own_language(cleaned):
    english = paragraphs(prose("en", "en", paragraphs=8))

    found = texts(cleaned(frame(HEADLINES[0], f"<h1>{HEADLINES[0]}</h1><article>{paragraphs(text(0))}{english}")))

    assert found["cs"] == [HEADLINES[0], *text(0)]


def test_a_date_line_a_bare_address_and_a_footnotes_arrow_go(cleaned):
    sentence = "Schůze se konala 7. května 2021."
    body = f"<p>{sentence}<p>https://example.test/a{paragraphs(text(0))}<p>{text(1)[1]} ↩︎"
    body += "<p>Zapsal kronikář dne 7. 5. 2021 ve staré škole"
    head = '<meta property="article:published_time" content="2021-05-07"><title>'

    page = cleaned(frame(HEADLINES[0], f"<article><h1>{HEADLINES[0]}</h1>{body}").replace("<title>", head))

    assert texts(page) == {"cs": [HEADLINES[0], sentence, *text(0), text(1)[1]]}
