from web import documents, page, prose

from rpavouk.api import Corpus, crawl

LONG = (
    "Mlýn pod hrází postavili v osmnáctém století a dlouho v něm mleli obilí pro celé údolí. Po válce zůstal prázdný "
    "a pomalu chátral, dokud ho nekoupila mladá rodina z města. Ta opravila střechu, vyčistila náhon a ve stodole "
    "otevřela malé muzeum. Návštěvníci si v něm mohou prohlédnout původní stroje i fotografie posledního mlynáře."
)
CODE = "for (int i = 0; i &lt; n; i++) {\n  total += values[i] * weights[i];\n}\nreturn total / n;"
MENU = (
    "<nav><ul>"
    + "".join(f'<li><a href="/{n}">{word}</a>' for n, word in enumerate(["Úvod", "Zprávy", "Kontakty"]))
    + "</ul></nav>"
)


def test_clean_leaves_each_language_its_own_running_text(site, out):
    english = prose("en", "en")
    article = f"<p>{LONG}<p>{english[0]}<pre>{CODE}</pre><p>{prose('cs')[1]}<p>{LONG}"
    site.routes["/"] = f"{MENU}<article>{article}</article><footer><a href='/0'>Všechna práva vyhrazena</a></footer>"

    summary = crawl(site.url, out, delay=0, workers=1, clean=True)

    assert documents(out) == [("cs", f"{site.url}/", [LONG, prose("cs")[1]]), ("en", f"{site.url}/", english[:1])]
    assert summary.dropped_paragraphs["repeated"] == 1
    assert sum(summary.dropped_paragraphs.values()) == 6
    assert sorted(site.paths) == ["/", "/0", "/1", "/2"]


def test_duplicates_are_known_after_a_resume(site, out):
    original = f"<p>{LONG}<p>{prose('a')[0]}"
    site.routes |= {
        "/a": original,
        "/edited": original.replace("mladá", "jedna"),
        "/quoting": page("b", body=f"<p>{LONG}"),
    }

    for path in site.routes:
        summary = crawl(site.url + path, out, delay=0, workers=1, dedup=True)

    assert [texts for _, _, texts in documents(out)] == [[LONG, prose("a")[0]], prose("b")]
    assert summary.fates["near-duplicate"] == 1


def test_a_record_keeps_where_and_how_a_document_was_found(site, out):
    licence = '<p><a rel="license" href="https://creativecommons.org/licenses/by-sa/4.0/">Licence</a>'
    head = '<meta charset="iso-8859-2"><title>Pište na info@example.org</title>'
    site.routes["/"] = page("a", head=head, body=f"<p>{LONG} Volejte +420 601 234 567.{licence}").encode("cp1250")

    crawl(site.url, out, delay=0, workers=1, scope="host", mask_personal=True)

    [document] = Corpus(out)
    assert (document.declared_encoding, document.encoding, document.licence) == ("iso8859-2", "cp1250", "CC BY-SA 4.0")
    assert document.title.startswith("Pište na")
    assert "example.org" not in document.title + document.text
    assert "601" not in document.text
    assert document.confidence > 0.9
    assert document.fetched.endswith("Z")
