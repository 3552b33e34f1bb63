import pytest

from rpavouk.readers.html.page import parse_html

CC = "https://creativecommons.org"
ADDRESS = f"{CC}/licenses/by-sa/4.0/"
LINK = f'<a href="{ADDRESS}">CC BY-SA 4.0</a>'
DECLARED = f'<a href="{ADDRESS}" rel="license">CC BY-SA 4.0</a>'
TEXT = "<p>" + "The river rose all night, and by the morning the lower meadows were under water. " * 2


def licence(inside="", after=""):
    return parse_html(f"<p>Home<article><h1>Flood</h1>{TEXT}{inside}</article>{after}").metadata.licence


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        (f"{CC}/licenses/by-nc-sa/3.0/cz/", "CC BY-NC-SA 3.0"),
        (f"{CC}/publicdomain/zero/1.0/", "CC0 1.0"),
        (f"{CC}/about/", None),
    ],
)
def test_the_address_names_the_licence(address, expected):
    assert licence(f'<link rel="License" href="{address}">') == expected


@pytest.mark.parametrize(
    ("inside", "after"),
    [
        (f'<meta name="dcterms.license" content="{ADDRESS}">', ""),
        (f'<script type="application/ld+json">{{"@type": "Article", "license": "{ADDRESS}"}}</script>', ""),
        (f"<p>{DECLARED}{TEXT}", ""),
        (f"<p>This work is licensed under {LINK}.", ""),
        ("", f"<footer>Jana Malá, {LINK}</footer>"),
        ("", f'<footer><a href="{ADDRESS}"><img src="badge.png"></a></footer>'),
        ("", f"<footer>Texty i fotografie: {LINK}</footer>"),
        ("", f"<p>© 2021 Jana Malá, {LINK}"),
        (f'<p>Foto: Petr Velký, <a href="{CC}/licenses/by/2.0/">CC BY</a>', f"<footer>{LINK}</footer>"),
        ("<figure><figcaption>Petr Velký, all rights reserved</figcaption></figure>", f"<footer>{LINK}</footer>"),
    ],
)
def test_a_statement_or_a_notice_gives_the_pages_licence(inside, after):
    assert licence(inside, after) == "CC BY-SA 4.0"


@pytest.mark.parametrize(
    ("inside", "after"),
    [
        (f"<p>The atlas came out under {LINK} last year.", ""),
        (f"<p>The atlas came out under {LINK} last year.", "<footer>All rights reserved</footer>"),
        (f"<p>The content of the atlas is licensed under {LINK}.", ""),
        (f"<p>{LINK}", ""),
        (f"<p>Photo: Petr Velký, {DECLARED}", ""),
        (f"<figure><figcaption>Petr Velký, {DECLARED}</figcaption></figure>", ""),
        (f"<p>This article has a map from Wikipedia, licensed under {LINK}.", ""),
        ("", f"<footer>Icons by Petr Velký, {LINK}</footer>"),
        ("", f'<div id="comments"><p>This work is licensed under {LINK}.</div>'),
        ("", f"<footer><p>{DECLARED}<p>Všechna práva vyhrazena.</footer>"),
        ("", f'<footer>{LINK} or <a href="{CC}/licenses/by-nc/4.0/">CC BY-NC</a></footer>'),
    ],
)
def test_the_licence_of_another_work_or_one_that_the_page_contradicts_is_not_taken(inside, after):
    assert licence(inside, after) is None
