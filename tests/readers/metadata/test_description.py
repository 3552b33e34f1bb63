import json
import random

import pytest

from rpavouk.readers.html.metadata import describe
from rpavouk.readers.html.parser import outline_of

LONG = "Řeka stoupala celou noc a ráno už byly dolní louky pod vodou, takže jsme museli odvést koně na kopec za vsí."
TEXT = f"<p>{LONG} Jedna.</p><p>{LONG} Dvě.</p><p>{LONG} Tři.</p>"
MENU = '<ul><li><a href="/a">Škola</a><li><a href="/b">Jídelna</a><li><a href="/c">Kontakt</a></ul>'
CONTENTS = MENU.replace('"/', '"#')
HEADING = "<h1>Velká voda</h1>"
DAY = "2021-04-03"


def page(opening=HEADING, closing="", *, head="", top="", bottom="", title="Velká voda | ZŠ Lhota", text=TEXT):
    return f"<title>{title}</title>{head}<body>{top}{MENU}<div>{opening}<div>{text}</div>{closing}</div>{bottom}"


def said(html, url=""):
    return describe(outline_of(html), url).metadata


def linked_data(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def bylines(html):
    outline = outline_of(html)
    return [outline.paragraphs[at] for at in sorted(describe(outline, "").bylines)]


@pytest.mark.parametrize("with_hints", [False, True])
@pytest.mark.parametrize(
    "html",
    [
        page(),
        page("<h2>Velká voda</h2>", top="<h1>ZŠ Lhota</h1>"),
        page("<h3>Velká voda</h3>", top='<h1><a href="/">ZŠ Lhota</a></h1>', title="ZŠ Lhota"),
        page("<h2>Velká voda</h2>", top="<h1>ZŠ Lhota</h1>", title="ZŠ Lhota"),
        page("<h2>Velká voda</h2>", top="<h1>Základní škola Lhota</h1><h2>Učíme rádi</h2>", title="ZŠ Lhota"),
        page(
            "<h2>Velká voda</h2>", top="<h1>Základní škola ve Lhotě</h1>", title="Základní škola ve Lhotě - Velká voda"
        ),
        page('<h2><a href="/voda">Velká voda</a></h2>', top='<h1 class="site-title">ZŠ Lhota</h1>'),
        page("<div>Velká voda</div>"),
        f"<title>Zápisky z naší školy: Velká voda</title>{MENU}<h1>Zápisky z naší školy</h1><h2>Velká voda</h2>{TEXT}",
        page("<h1>Velká voda</h1><h2>Zpráva z jara</h2>", title="Velká voda - Zpráva z jara"),
        page('<div class="post-title">Velká voda</div>', title="ZŠ Lhota"),
        page('<ol class="breadcrumb"><li><a href="/">Úvod</a><li>Velká voda</ol><h2>Velká voda</h2>'),
        page("<h2>Velká voda</h2>", top='<aside><h2><a href="/voda">Velká voda</a></h2></aside>'),
        page(top='<nav><a href="/p">Povodeň</a></nav>', title="Povodeň"),
        page("<h1>Aktuality</h1><h2>Velká voda</h2>"),
        page("<h1>Aktuality</h1><h2>Velká voda</h2>", title="Velká voda | Aktuality | ZŠ Lhota"),
        page("<h2>Velká voda</h2>", f"<h2>Co dál</h2>{TEXT}", title=""),
        page(closing=f"<h1>Co dál</h1>{TEXT}", title="ZŠ Lhota"),
        page(closing="<h2>O blogu ZŠ Lhota</h2>", title="ZŠ Lhota"),
        f"<title>ZŠ Lhota</title>{MENU}<h1>ZŠ Lhota</h1><h2>Velká voda</h2>{TEXT}<p>© 2021 ZŠ Lhota",
        f"<title>ZŠ Lhota</title><header><h1>ZŠ Lhota</h1></header><main><h2 class=title>Velká voda</h2>{TEXT}",
        f"<title>Velká voda</title><h1>Velká voda</h1>{CONTENTS}<h2>Škola</h2>{TEXT}",
        f"<title>Velká voda – ZŠ Lhota</title><header><h1>Velká voda</h1></header>{MENU}<h2>Úvod</h2>{TEXT}",
    ],
)
def test_the_headline_is_the_paragraph_that_heads_the_text(html, with_hints):
    outline = outline_of(html, with_hints=with_hints)
    description = describe(outline, "")
    last = max(at for at, text in enumerate(outline.paragraphs) if text == "Velká voda")

    assert (description.metadata.headline, description.headline_at) == ("Velká voda", last)


@pytest.mark.parametrize("link", ["./", "index.html", "/blog/voda", "https://www.lhota.example/blog/voda/"])
def test_a_headline_may_link_to_its_page_but_not_to_its_section(link):
    html = page(f'<h1><a href="../">Zápisky</a></h1><h2><a href="{link}">Velká voda</a></h2>', title="ZŠ Lhota")

    assert said(html, "https://lhota.example/blog/voda/").headline == "Velká voda"


def test_a_listing_takes_neither_the_headline_nor_the_date_of_its_first_teaser():
    found = said(page('<h2><a href="/voda">Velká voda</a></h2><p>3. 4. 2021', title="Novinky"), "https://a.example/")

    assert (found.headline, found.published) == ("Novinky", None)


@pytest.mark.parametrize("title", ["Velká voda ve vsi | ZŠ Lhota", "ZŠ Lhota :: Velká voda ve vsi"])
def test_without_a_heading_the_headline_is_the_title_less_the_sites_name(title):
    description = describe(outline_of(page("", title=title, top='<h1><a href="/">ZŠ Lhota</a></h1>')), "")

    assert (description.metadata.headline, description.headline_at) == ("Velká voda ve vsi", None)


@pytest.mark.parametrize(
    "heading", ["<span>Počasí</span> Velká voda", 'Velká voda<a href="#v">¶</a>', "Vel\xadka\u0301\u2003voda"]
)
def test_a_headline_is_normalised_and_loses_what_only_stands_beside_it(heading):
    assert said(page(f"<h1>{heading}</h1>")).headline == "Velká voda"


BYLINES = [
    ("Publikováno 3. 4. 2021 | Autor: Jana Malá", "Jana Malá"),
    ('Posted on <a href="/v"><time>April 3, 2021</time></a> by <a href="/u/1">jana</a>', "jana"),
    ("By Jana Malá and Petr Velký · Apr 3, 2021 · 5 min read", "Jana Malá and Petr Velký"),
    ("April 3, 2021 · 2 min · Jana Malá", "Jana Malá"),
    ("Veröffentlicht am 3. April 2021 von Ursula von der Au", "Ursula von der Au"),
    ("Publié le 3 avril 2021 par Jean-Luc D'Arc", "Jean-Luc D'Arc"),
    ("Par Jana, le 3 avril 2021", "Jana"),
    ("Publicado por María de la Cruz el 3 de abril de 2021", "María de la Cruz"),
    ("Опубликовано 03.04.2021 автором Иван Петров", "Иван Петров"),
    ("Автор: Иван Петров, 3 апреля 2021 г.", "Иван Петров"),
    ("Objavil/a Ana Novak dne 3. aprila 2021", "Ana Novak"),
    ("Napísal: Mgr. Ján Malý, PhD. | 3.4.2021", "Mgr. Ján Malý"),
    ("Napsal uživatel jmala dne So, 3. 4. 2021 - 10:15", "jmala"),
    ("Opublikowano 3 kwietnia 2021 przez Jan Kowalski", "Jan Kowalski"),
    ("Jana Malá, 3. 4. 2021", "Jana Malá"),
    ("3. 4. 2021 (Jana Malá)", "Jana Malá"),
    ("Jana Malá on April 3, 2021", "Jana Malá"),
    ("Jana Malá publikováno 3. 4. 2021", "Jana Malá"),
    ('<span class="author">Jana</span><span class="date">3. 4. 2021</span>', "Jana"),
    ("Aktualizováno 9. 5. 2022, vydáno 3. 4. 2021", None),
    ("Vydáno 3. 4. 2021, poslední úprava 9. 5. 2022", None),
    ('<time class="updated">9. 5. 2022</time> <time class="published">3. 4. 2021</time>', None),
    ('<time class="entry-date published updated">3. 4. 2021</time>', None),
    ('<time datetime="2021-04-03T23:30-08:00">před rokem</time>', None),
    ("Datum zveřejnění: 3. 4. 2021", None),
    ("发布时间：2021年4月3日 作者：王小明", "王小明"),
]


@pytest.mark.parametrize(("line", "author"), BYLINES)
@pytest.mark.parametrize("place", ["under", "above", "end"])
def test_a_byline_gives_the_date_and_the_author(line, author, place):
    line = f"<p>{line}</p>"
    html = page(closing=line) if place == "end" else page(HEADING + line if place == "under" else line + HEADING)

    assert (said(html).published, said(html).author, len(bylines(html))) == (DAY, author, 1)


@pytest.mark.parametrize(
    "html",
    [
        page(f'<div class="date"><div>03</div><div>dub</div><div>2021</div></div>{HEADING}'),
        page('<h2 class="date-header">sobota 3. dubna 2021</h2><div><h3>Velká voda</h3></div>'),
        page("<h1>Velká voda <small>3. 4. 2021</small></h1>"),
        page(f"{HEADING}<dl><dt>Změněno<dd>9. 5. 2022<dt>Vytvořeno<dd>3. 4. 2021</dl>"),
        page(f'{HEADING}<p>3. 4. 2021 v rubrice <a href="/r">Ze života školy</a>, bez komentářů'),
        page(f'{HEADING}<p>Rubrika: <a href="/r">Akce</a> | 3. 4. 2021'),
        page(f'{HEADING}<p>V kategorii <a href="/r">Akce školy</a> <span>3. 4. 2021</span>'),
        page(f'{HEADING}<div class="comments-on meta">3. 4. 2021</div>'),
        page(f'{HEADING}<nav class="level"><time>3. 4. 2021</time></nav>'),
        page(f'<figure><img src="a.jpg"><figcaption>{HEADING}<p>3. 4. 2021</figcaption></figure>'),
        page(f'{HEADING}<h4><a href="/2021/04">3. 4. 2021</a></h4>'),
        page(closing='<footer>This entry was posted in <a href="/r">Akce</a> on April 3, 2021 by Jana.</footer>'),
        page(closing="<p class=postmetadata>Tento příspěvek byl publikován 3. 4. 2021 v 10:15 a patří do Akcí."),
        page(closing="<p>Ve Lhotě dne 3. 4. 2021"),
        page(text=f"<p>Lhota, 3. 4. 2021 – {LONG}</p>{TEXT}"),
        page(text=f"<p><i>3. 4. 2021</i><br>{LONG * 3}</p>{TEXT}"),
        page(f"{HEADING}<p>3. 4. 2021", head='<meta property="article:published_time" content="2022-05-09">'),
        page(
            f"{HEADING}<p>3. 4. 2021",
            top="<p>Dnes je 9. 5. 2022",
            bottom='<div id="comments"><time>9. 5. 2022</time></div>',
        ),
        page(head='<meta property="article:published_time" content="2021-04-03T23:30:00-08:00">'),
        page(head=linked_data({"@graph": [{"@type": "WebSite"}, {"@type": ["BlogPosting"], "datePublished": DAY}]})),
        page(
            f"{HEADING}<p>9. 5. 2022",
            head=linked_data({"@type": "Article", "datePublished": DAY, "dateModified": "2022-05-09"}),
        ),
        page(head='<link rel="canonical" href="https://lhota.example/2021/04/03/voda/">'),
    ],
)
def test_the_date_is_found_in_many_layouts(html):
    assert said(html).published == DAY


@pytest.mark.parametrize(
    ("url", "expected"),
    [("/2021/04/03/voda", DAY), ("/2021-04-03-voda.html", DAY), ("/2021/04/voda", None), ("/clanek/120210403", None)],
)
def test_an_address_dates_a_page_only_if_it_has_the_day(url, expected):
    assert said(page(), f"https://lhota.example{url}").published == expected


@pytest.mark.parametrize(
    "html",
    [
        page(top="<p>sobota 3. dubna 2021"),
        f"<title>Velká voda</title><div>ZŠ Lhota</div><div>sobota 3. dubna 2021</div><div>{HEADING}{TEXT}</div>",
        page(f"<p>Dnes je sobota 3. 4. 2021, svátek má Richard</p>{HEADING}"),
        page(f"{HEADING}<p>Poslední aktualizace: 3. 4. 2021"),
        page(f"{HEADING}<p>Mis à jour le 3 avril 2021"),
        page(f'{HEADING}<p class="last-modified">3. 4. 2021'),
        page(f"{HEADING}<p>Termín: 3. 4. 2021"),
        page(f"{HEADING}<p>Datum konání: 3. 4. 2021"),
        page(f"{HEADING}<table><tr><td>Odjezd:<td>3. 4. 2021</table>"),
        page(f"{HEADING}<p>1.–3. 4. 2021"),
        page(f"{HEADING}<p>od 3. 4. 2021 do 5. 4. 2021"),
        page(f"{HEADING}<p>3. 4. 2021, 10:00–16:00"),
        page(f"{HEADING}<p>Sraz je <b>3. 4. 2021</b> před školou."),
        page(f"{HEADING}<p>Dne 3. 4. 2021 jsme vyrazili."),
        page(f"{HEADING}<p>Zápis proběhne 3. 4. 2021."),
        page(f"{HEADING}<p>Přihlášky do 3. 4. 2021"),
        page(f"{HEADING}<p>3. 4. 2021 v tělocvičně"),
        page(f"{HEADING}<ul><li>3. 4. 2021 Brno<li>4. 4. 2021 Zlín<li>5. 4. 2021 Cheb</ul>"),
        page(
            f'{HEADING}<ul><li>3. 4. 2021 <a href="/x">Výlet do hor</a><li>4. 4. 2021 <a href="/y">Nové lavice</a></ul>'
        ),
        page(f'{HEADING}<div><h2><a href="/x">Výlet</a></h2><time>3. 4. 2021</time> by Jana Malá</div>'),
        page(f'{HEADING}<div><time>3. 4. 2021</time><h2><a href="/x">Výlet do hor</a></h2></div>'),
        page(closing='<div class="comment"><span class="author">Jana</span> <time>3. 4. 2021</time></div>'),
        page(closing="<h3>Komentáře</h3><div><p>Autor: Jana Malá, 3. 4. 2021<p>Pěkné.</div>"),
        page(closing='<div><a href="/x"><div>Výlet do hor</div><time>3. 4. 2021</time></a></div>'),
        page(closing='<div class="related"><a href="/x">Výlet</a> <time>3. 4. 2021</time></div>'),
        page(closing="<blockquote>— Jana Malá (@jana) April 3, 2021</blockquote>"),
        page(bottom="<footer>© 2021 ZŠ Lhota | 3. 4. 2021 | Created by Petr Velký</footer>"),
        page(f"{HEADING}<figure><figcaption>Autor: Jana Malá, 3. 4. 2021</figcaption></figure>"),
        page(f"{HEADING}<p>Od 1. 7.<p>Zavřeno"),
        page(f'{HEADING}<p>3. 4. 2021 <a href="/x">Výlet do hor se povedl</a>'),
        page(f"{HEADING}<h3>3. 4. 2021 – Knihovna bude celý den zavřená</h3>"),
        page(f'{HEADING}<div class="tag-akce"><h2><a href="/x">Výlet</a></h2>{TEXT}<p>Vydáno 3. 4. 2021</div>'),
        page(f"{HEADING}<p>Photo by Jana Malá"),
        page(f"{HEADING}<p>Von Berlin nach Paris"),
        page(f"{HEADING}<p>Od Šumavy k Tatrám"),
        page(f"{HEADING}<p>De Madrid a Toledo"),
        page(f"{HEADING}<p>Ein Bild von Anna Klein"),
        page(head='<meta name="author" content="ZŠ Lhota"><meta property="og:site_name" content="ZŠ Lhota">'),
        page(
            head='<meta name="author" content="Super User"><meta property="article:author" content="https://a.example/b">'
        ),
    ],
)
def test_no_date_or_author_is_better_than_a_guessed_one(html):
    assert (said(html).published, said(html).author) == (None, None)


@pytest.mark.parametrize(
    "html",
    [
        page(head='<meta name="author" content="By Jana  Malá">'),
        page(
            head=linked_data([{"@type": "Article", "author": {"@id": "#j"}}, {"@id": "#j", "name": "Jana Mal&aacute;"}])
        ),
        page(f"{HEADING}<p>By Jana Malá, Staff Writer"),
        page(f"{HEADING}<p>Text: Jana Malá, foto: Petr Velký"),
        page(f"{HEADING}<p>Text a foto: Jana Malá"),
        page(f"{HEADING}<p>Autor článku: Jana Malá"),
        page(f"{HEADING}<p>Autor</p><p>Jana Malá"),
        page(f'{HEADING}<p><a href="/author/jana/">Jana Malá</a> in <a href="/category/akce/">Akce Školy</a>'),
        page(f'{HEADING}<p>3. 4. 2021 | <a href="/category/akce/">Akce Školy</a> | Jana Malá'),
        page(f"{HEADING}<p>Dies ist ein Gastbeitrag von Jana Malá.", head='<meta name="author" content="Petr Velký">'),
        page(closing='<div class="author-box"><h4>About the author</h4><h5>Jana Malá</h5><p>Učí zeměpis.</div>'),
    ],
)
def test_the_author_is_only_the_name(html):
    assert said(html).author == "Jana Malá"


def test_a_time_zone_is_no_author():
    assert said(page(f"{HEADING}<p>Saturday, 03 Apr 2021 11:39 PM MYT")).author is None


def test_bylines_hold_nothing_but_dates_authors_reading_times_and_their_labels():
    opening = f"{HEADING}<p>Autor:<p>Jana Malá<p>3. 4. 2021<p>5 minut čtení<p>Dne 3. 4. 2021 pršelo.<p>Dolní Lhota"
    html = page(opening, "<p>9. 5. 2022<p>Hotovo za 5 minut.<p>Aktualizováno 9. 5. 2022")

    assert bylines(html) == ["Autor:", "Jana Malá", "3. 4. 2021", "5 minut čtení", "Aktualizováno 9. 5. 2022"]


@pytest.mark.parametrize(
    ("head", "url", "expected"),
    [
        ('<link rel="canonical" href="../voda#a">', "https://a.example/b/c/d", "https://a.example/b/voda"),
        ('<base href="/x/"><link rel="Canonical" href="voda">', "https://a.example/b/", "https://a.example/x/voda"),
        ('<meta property="og:url" content=" https://u:p@a.example/žába ">', "", "https://a.example/%C5%BE%C3%A1ba"),
        ('<link rel="canonical" href="/voda">', "", None),
        ('<link rel="canonical" href="/voda">', "file:///a/b.html", None),
        ('<link rel="canonical" href="javascript:go()">', "https://a.example/", None),
        ('<link rel="canonical" href="#top">', "https://a.example/b?c=1", "https://a.example/b?c=1"),
        ('<link rel="canonical" href="">', "https://a.example/", None),
        pytest.param(f'<link rel="canonical" href="/{"a" * 5000}">', "https://a.example/", None, id="long"),
    ],
)
def test_the_canonical_address_is_a_whole_web_address(head, url, expected):
    assert said(page(head=head), url).canonical == expected


@pytest.mark.parametrize(
    "script",
    [
        '{"@type": "Article", "author": ',
        '{"@type": 5, "author": 1, "@graph": [null, 3]}',
        '{"@type": "Article", "author": [[], {"name": {}}, {"@id": []}], "datePublished": 7, "headline": []}',
        pytest.param('{"author":' + "[" * 50_000, id="deep"),
        pytest.param('{"author":' + "9" * 5000 + "}", id="number"),
    ],
)
def test_faulty_linked_data_says_nothing(script):
    found = said(page(head=f'<script type="application/ld+json">{script}</script>'))

    assert (found.headline, found.published, found.author) == ("Velká voda", None, None)


def test_values_are_short_and_have_no_control_characters():
    article = {"@type": "Article", "headline": "Voda\x07\n" * 500, "author": "Jana\ud800\x00" + "a" * 5000}
    found = said(page("", title="", head=linked_data(article)))

    assert [(value.isprintable(), 0 < len(value) <= 300) for value in (found.headline, found.author)] == [
        (True, True)
    ] * 2


def test_any_jumble_of_markup_gets_a_sound_description():
    chance = random.Random(1)
    parts = [line for line, _ in BYLINES] + [HEADING, LONG * 2, MENU, "<title>Velká voda</title>"]
    parts += [
        "<p>",
        "<br><br>",
        "<pre>a\n\n3.4.2021",
        "<script>a<b</script>",
        "<!--x-->",
        "<svg>x</svg>",
        "</div>",
        "<td>",
    ]
    parts += [
        '<div class="date author">',
        '<a href="//creativecommons.org/licenses/by/4.0">',
        "<h2>",
        "&amp;",
        ":",
        "by ",
    ]
    parts += ["<time datetime=2021-04-03>", "十十", "²", "\x7f\x85", "二〇二一年十十月十日", "<xmp>", "-", "3. 4. 2021"]
    for _ in range(1500):
        outline = outline_of("".join(chance.choices(parts, k=chance.randrange(12))))
        _, headline_at, places = describe(outline, "")

        assert headline_at not in places
        assert places | {headline_at} <= {None, *range(len(outline.paragraphs))}
