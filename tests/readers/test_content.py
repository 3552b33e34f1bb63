import itertools

import pytest
from web import PHRASES

from rpavouk.readers.html import content
from rpavouk.readers.html.page import parse_html

CHINESE = (
    "护林员|邻居的女儿|年轻的医生",
    "在池塘边观察鸟类，|修理学校的屋顶，|教孩子们游泳，",
    "每个星期六都是这样|虽然天气很冷",
)


def sentences(language):
    parts = [part.split("|") for part in (CHINESE if language == "zh" else PHRASES[language])]
    form = "{}{}{}。" if language == "zh" else "{} {}, {}."
    return itertools.cycle(form.format(*words) for words in itertools.product(*parts))


def prose(language, count):
    source = sentences(language)
    return [" ".join(itertools.islice(source, 4)) for _ in range(count)]


def links(*names):
    return "<ul>" + "".join(f"<li><a href='/{name}'>{name}</a>" for name in names) + "</ul>"


def main_content(html):
    page = parse_html(html, rate_content=True)
    return [text for text, rating in zip(page.paragraphs, page.ratings, strict=True) if rating >= 0.5]


MENU = links("Úvod", "Zprávy", "Sport", "Kultura", "Počasí", "Kontakt")
FOOT = "© 2020 Horský zpravodaj. Všechna práva vyhrazena."
LAYOUTS = {
    "semantic": f"<nav>{MENU}</nav><main><article>%s</article></main><aside>{MENU}</aside><footer>{FOOT}</footer>",
    "named": f"<div class=menu>{MENU}</div><div id=content>%s</div><div id=footer>{MENU}<p>{FOOT}</div>",
    "table": f"<table><tr><td>{MENU}<td>%s<tr><td>{MENU}<small>{FOOT}</small></table>",
}


@pytest.mark.parametrize("language", ["cs", "en", "ru", "zh"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_article_stays_and_its_surroundings_go(layout, language):
    texts = prose(language, 4)
    assert main_content("<title>Zpravodaj</title>" + LAYOUTS[layout] % "".join(f"<p>{t}</p>" for t in texts)) == texts


@pytest.mark.parametrize("language", ["cs", "ru", "zh"])
def test_a_manual_keeps_its_headings_and_list_items(language):
    texts, steps = prose(language, 6), list(itertools.islice(sentences(language), 3))
    body = (
        "<h2>3. Instalace</h2><p>{}<p>{}<h3>3.1. Příprava</h3><p>{}</p><ol><li>{}<li>{}<li>{}</ol>"
        "<p>{}<h3>3.2. Spuštění</h3><p>{}<p>{}"
    ).format(*texts[:3], *steps, *texts[3:])
    turn = links("Předchozí", "Obsah", "Další")
    assert main_content(f"{turn}<div class=section>{body}</div>{turn}") == parse_html(body).paragraphs


def test_a_page_of_one_short_line_keeps_it():
    assert main_content("<p>Zavřeno do pondělí.") == ["Zavřeno do pondělí."]


def test_a_page_without_text_has_no_ratings():
    assert parse_html("<img src=a>", rate_content=True).ratings == []


def test_a_page_of_too_many_paragraphs_is_kept_whole(monkeypatch):
    monkeypatch.setattr(content, "MAX_PARAGRAPHS", 2)
    assert main_content(links("a", "b", "c")) == ["a", "b", "c"]


def article(*parts):
    body = "".join(part if part.startswith("<") else f"<p>{part}</p>" for part in parts)
    return "<title>Zpravodaj</title>" + LAYOUTS["semantic"] % body


@pytest.mark.parametrize(
    "insert",
    [
        "<p><b>Lesen Sie auch:</b> <a href=/n/1>Drei Dorfschulen werden im Sommer saniert</a></p>",
        "<p>Taip pat skaitykite: <a href=/n/1>Rajone bus suremontuotos trys kaimo mokyklos</a></p>",
        "<p>» <a href=/n/1>V okrese se přes léto opraví tři venkovské školy</a></p>",
        "<p>Foto: Jan Novák, Horský zpravodaj</p>",
        "<p>© Jan Novák</p>",
        "<p style='display:none'>Levné půjčky bez registru, ihned na účet, i o víkendu a bez ručitele.</p>",
    ],
)
def test_a_line_put_amid_an_article_goes(insert):
    texts = prose("cs", 4)
    assert main_content(article(*texts[:2], insert, *texts[2:])) == texts


@pytest.mark.parametrize(
    "line",
    [
        "<p>Podrobnosti najdete v <a href=/n/1>usnesení zastupitelstva z minulého týdne</a>, které má deset stran.</p>",
        "<p>Fotografie z oslav visí v knihovně.</p>",
        "<p>To je vše.</p>",
    ],
)
def test_a_line_of_the_article_that_resembles_those_stays(line):
    texts = prose("cs", 4)
    assert main_content(article(*texts[:2], line, *texts[2:])) == [*texts[:2], *parse_html(line).paragraphs, *texts[2:]]


TEASER = (
    "<h3><a href={0}/{1}>Darželis gaus naują sodą {1}</a></h3><p>Vaikai pavasarį sulauks {1} sūpynių, sakė tėvai.</p>"
)


@pytest.mark.parametrize(
    "box",
    [
        "<div class=paywall><h2>Skaitykite toliau</h2><p>Visą straipsnį gali skaityti tik klubo nariai, ir niekas "
        "kitas.</p><a href=/pirkti>Pirkti</a></div>",
        "<div class=cadenas><p>La suite est réservée aux abonnés. Lisez tous nos articles pour 1 € par mois, sans "
        "engagement.</p><p><a href=/offres>Je m'abonne</a></div>",
        "<div class=pasek><p>Używamy plików cookie, aby dopasować reklamy. Więcej znajdziesz w polityce prywatności, a "
        "ustawienia zmienisz w przeglądarce.</p><button>Zgadzam się</button></div>",
        "<div><h2>Kiti</h2>" + "".join(f"<div>{TEASER.format('', n)}</div>" for n in range(3)) + "</div>",
        "<div>" + "".join(TEASER.format("", n) for n in range(3)) + "</div>",
    ],
)
def test_an_offer_or_a_row_of_teasers_after_an_article_goes(box):
    texts = prose("cs", 3)
    assert main_content(article(*texts, box)) == texts


def test_paid_text_stays_in_an_element_named_paywall():
    lead, *paid = prose("cs", 4)
    assert main_content(article(lead, "<div class=paywall><p>" + "<p>".join(paid) + "</div>")) == [lead, *paid]


def test_an_article_keeps_its_footnotes():
    texts, note = prose("cs", 4), "Údaj pochází z kroniky, která se nedochovala celá."
    assert main_content(article(*texts, f"<div class=footnotes><ol><li><p>{note}</ol></div>")) == [*texts, note]


def test_a_thread_keeps_each_post_once():
    texts = prose("en", 5)
    quotes = ["", "", f"<blockquote><p>{texts[0]}</p></blockquote>", "", ""]
    posts = "".join(
        f"<div class=post><h3><a href=/t/1/{n}>Re: Which roof for a school?</a></h3>"
        f"<div class=message>{quote}<p>{text}</p></div></div>"
        for n, (quote, text) in enumerate(zip(quotes, texts, strict=True))
    )
    kept = main_content(f"<nav>{MENU}</nav><h1>Which roof for a school?</h1><div class=thread>{posts}</div>")
    assert [text for text in kept if text in texts] == texts


def test_a_manual_keeps_the_bold_title_of_a_box():
    texts = prose("en", 5)
    box = f"<div class=sidebar><div><p class=title><b>TIP Roofs in winter</b></div><p>{texts[2]}</div>"
    assert main_content(article(*texts[:2], box, *texts[3:])) == [*texts[:2], "TIP Roofs in winter", *texts[2:]]
