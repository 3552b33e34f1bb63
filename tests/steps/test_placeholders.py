import pytest
from blog import frame, paragraphs
from steps.results import fate
from web import prose

NOTE = "V sobotu ráno se sejdeme u rybníka a společně vyčistíme břeh, nářadí bude připravené na místě."
LONG = paragraphs(prose("long", paragraphs=6))
PASSWORD = '<form><input name="u"><input type="password"></form>'
COOKIES = (
    "<p>We and our partners use cookies to personalise content and advertising, and to measure how this site is used."
    "<p>You can withdraw your consent at any time in the privacy settings, which also list the purposes."
)


@pytest.mark.parametrize(
    ("title", "main", "body", "expected"),
    [
        ("Stránka nenalezena", f"<h1>Stránka nenalezena</h1><p>{NOTE}", "", "soft-404"),
        ("404", f"<p>{NOTE}", "", "soft-404"),
        ("Jejda", f"<p>{NOTE}", 'class="error404"', "soft-404"),
        ("Fehler", "<p>Die gewünschte Seite wurde nicht gefunden. Bitte nutzen Sie die Suche oben.", "", "soft-404"),
        ("Ошибка", "<p>К сожалению, страница не найдена. Попробуйте начать с главной или с поиска.", "", "soft-404"),
        ("example.test", "<p>This domain is for sale. Make an offer and a broker will call you today.", "", "parked"),
        ("Not Found", f"<h1>Not Found</h1><p>{NOTE}", "", "soft-404"),
        ("Just a moment...", f"<p>{NOTE}", "", "wall"),
        ("Welcome to nginx!", f"<p>{NOTE}", "", "parked"),
        ("Přihlášení", f"<h1>Přihlášení</h1><p>{NOTE}{PASSWORD}", "", "wall"),
        (
            "Zápis",
            "<p>You must be logged in to view this page, so please use the form or create an account.",
            "",
            "wall",
        ),
        ("Before you go on", f"{COOKIES}<div><button>Accept all</button></div>", "", "wall"),
        ("Before you go on", f'<div role="dialog">{COOKIES}<div><button>Accept all</button></div></div>', "", "wall"),
        ("Galerie", "<h1>Galerie</h1><img src=a.jpg><p>Jaro u rybníka", "", "stub"),
        ("Fotka", f"<h1>Fotka</h1><p>{NOTE}", 'class="attachment single"', "stub"),
    ],
)
def test_a_page_that_stands_in_for_text_has_its_fate(cleaned, title, main, body, expected):
    assert fate(cleaned(frame(title, main, body))) == expected


@pytest.mark.parametrize(
    ("title", "main"),
    [
        ("Co znamená hláška Stránka nenalezena", LONG),
        ("Proč je naše doména na prodej", LONG),
        ("Brigáda", f"<p>{NOTE}</main><aside>{PASSWORD}"),
        ("Brigáda", f"<p>{NOTE}<p>{prose('a')[0]}</main><div class=cookies>{COOKIES}<div><button>Accept</button>"),
        ("Vysadili jsme 404 stromů", f"<p>{NOTE}"),
        (
            "Oat cookies",
            "<p>Let the cookies cool on the tray, and all of the family will agree that they are the best.",
        ),
        ("河流", "<p>一江春水绕山流<p>两岸孤舟过小楼<p>昨夜风来花满岸<p>今朝月落梦悠悠"),
        ("Brigáda", f"<h4>{NOTE}</h4><h4>{prose('a')[1]}</h4>"),
        ("Pátrání", "<p>Pohřešovaná seniorka stále nebyla nalezena, policie proto prosí všechny sousedy o pomoc."),
        ("Výlet", "<p>Výlet je jen pro přihlášené žáky a sraz bude v osm hodin ráno před budovou školy."),
        ("Spielplatz", "<p>Hier entsteht in Kürze ein Spielplatz, auf den sich die Kinder schon lange freuen."),
        ("Goûter", "<p>Pour faire des cookies, il faut du beurre, du sucre et un peu de farine.<div>Accepter</div>"),
        ("河流", "<p>昨天一个学生买了三本关于山区河流的书，读了整整一夜。"),
    ],
)
def test_a_short_note_and_an_article_about_such_pages_stay(cleaned, title, main):
    assert fate(cleaned(frame(title, f"<h1>{title}</h1>{main}"))) == "stored"
