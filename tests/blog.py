"""A small blog whose listings can be laid out in the ways that real ones are."""

from web import prose

HEADLINES = [
    "Na rybníku se znovu objevily labutě",
    "Stará škola má po letech novou střechu",
    "Knihovna chystá výstavu místních malířů",
    "Podél silnice vyroste nová alej",
]
INTRODUCTION = "Vítejte na stránkách našeho spolku, který se už dvacet let stará o krajinu kolem obce a o její památky."
MENU = '<nav><ul><li><a href="/">Úvod</a><li><a href="/tag/obec/">Z obce</a><li><a href="/o-nas">O nás</a></ul></nav>'


def path(number):
    return f"/zpravy/clanek-{number}"


def text(number):
    return prose(f"post {number}", paragraphs=4)


def paragraphs(texts):
    return "".join(f"<p>{each}</p>" for each in texts)


def frame(title, main, body=""):
    head = f"<!DOCTYPE html><html lang=cs><title>{title} | Spolek Lípa</title>"
    return f"{head}<body {body}>{MENU}<main>{main}</main><footer>© Spolek Lípa</footer>"


def article(number):
    return frame(HEADLINES[number], f"<article><h1>{HEADLINES[number]}</h1>{paragraphs(text(number))}</article>")


def linked(number):
    return f'<a href="{path(number)}">{HEADLINES[number]}</a>'


ENTRIES = {
    "leads": lambda n: f"<article><h2>{linked(n)}</h2>{paragraphs(text(n)[:1])}</article>",
    "flat": lambda n: f"<h2>{linked(n)}</h2>{paragraphs(text(n)[:1])}",
    "cards": lambda n: f"<div><div>{linked(n)}</div>{paragraphs(text(n)[:1])}</div>",
    "cut short": lambda n: f'<div><h2>{HEADLINES[n]}</h2><p>{text(n)[0][:150]} […]<p><a href="{path(n)}">Dál</a></div>',
    "titles": lambda n: f"<p>{linked(n)} a co na to říkají sousedé</a></p>".replace("</a> a", " a"),
    "pictures": lambda n: f'<div><a href="{path(n)}"><img src=a></a><h2>{HEADLINES[n]}</h2><p>{text(n)[0]}</div>',
    "overlays": lambda n: f'<article><h2>{HEADLINES[n]}</h2><p>{text(n)[0]}</p><a href="{path(n)}"></a></article>',
    "one line": lambda n: f"<p><b>{linked(n)}</b><br>{text(n)[0]}</p>",
    "more": lambda n: f'<p><b>{HEADLINES[n]}</b><br>{text(n)[0]} <a href="{path(n)}">více</a></p>',
    "section first": lambda n: f'<div><h2><a href="/obec">Obec</a>: {linked(n)}</h2><p>{text(n)[0]}</div>',
    "whole": lambda n: f"<article><h2>{linked(n)}</h2>{paragraphs(text(n))}</article>",
    "whole, untitled": lambda n: f'<div class="post-{n}">{paragraphs(text(n))}<p><a href="{path(n)}">10:15</a></div>',
    "whole, by a permalink": lambda n: (
        f'<div class="post-{n}"><h2>{HEADLINES[n]}</h2>{paragraphs(text(n))}<p><a href="{path(n)}">10:15</a></div>'
    ),
}


def listing(layout, numbers=range(4), before="", body=""):
    return frame("Přehled", before + "".join(map(ENTRIES[layout], numbers)), body)


def articles(root=""):
    return {root + path(number): article(number) for number in range(len(HEADLINES))}


def whole_articles(root):
    """What `web.documents` finds if each article is stored whole, and nothing else is."""
    return [("cs", root + path(number), [headline, *text(number)]) for number, headline in enumerate(HEADLINES)]
