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
