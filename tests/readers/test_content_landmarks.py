"""The features that need a page with cues, records and recurring words. A change in them needs a refit too."""

import random

import pytest

from rpavouk.readers.html import content, definitions
from rpavouk.readers.html.content.features import NAMES, Features
from rpavouk.readers.html.content.own_site import own_host
from rpavouk.readers.html.parser import outline_of

PAGE = """<title>Kamenný most čeká oprava</title><meta name=description content="Dělníci vymění vozovku">
<meta property=og:type content=article><link rel=canonical href=https://www.example.org/most>
<article><h1>Kamenný most čeká oprava</h1>
<p>Dělníci v dubnu rozeberou zábradlí a do podzimu vymění i vozovku.
<p>Zábradlí se na podzim vrátí, a to i s erby, jež na něm byly od let.</article>
<h2>Související</h2>
<div class=box-1><h3><a href=//example.org/a>Školka</a></h3><p>Děti se dočkají houpaček…</div>
<div class=box-2><h3><a href=/b>Rys</a></h3><p>Dělníci v dubnu rozeberou plot.</div>
<div class=box-3><h3><a href=https://example.com/c>Pekárna</a></h3><p>„Chléb“ za 2 €</div>
<h2>Komentáře</h2><p>první"""


def column(name, html=PAGE, ratings=None):
    features = Features(outline_of(html, with_hints=True))
    if ratings:
        features.add_context(ratings)
    return [row[NAMES.index(name)] for row in features.values.tolist()]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("wording.in_title", [4 / 5, *[0] * 11]),
        ("wording.of_description", [0, 3 / 4, 0, 0, 0, 0, 0, 1 / 4, 0, 0, 0, 0]),
        ("wording.in_body", [0, 2 / 8, 2 / 6, 0, 0, 0, 0, 3 / 5, 0, 0, 0, 0]),
        ("wording.seen_before", [0, 0, 2 / 6, 0, 0, 0, 0, 3 / 5, 0, 0, 0, 0]),
        ("markup.link_stays", [0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0]),
        ("record.count", [0] * 4 + [3] * 6 + [0] * 2),
        ("record.ordinal", [0] * 4 + [0, 0, 1, 1, 2, 2] + [0] * 2),
        ("record.place", [0] * 4 + [0, 1] * 3 + [0] * 2),
        ("record.is_titled", [0] * 4 + [1] * 4 + [0] * 4),
        ("outer_record.titled_share", [0] * 4 + [2 / 3] * 6 + [0] * 2),
        ("to_body.distance", [0, 0, 0, *range(1, 10)]),
        ("to_body.linked_between", [0] * 5 + [6, 6, 9, 9, 16, 16, 16]),
        ("section.pointer_cues", [0] * 4 + [1] + [0] * 7),
        ("section.since_comment_cue", [-1] * 11 + [1]),
        ("same_path.cut_off_share", [0] * 4 + [0, 1 / 3] * 3 + [0] * 2),
        ("text.quotes", [0] * 9 + [2, 0, 0]),
        ("text.currencies", [0] * 9 + [1, 0, 0]),
        ("text.starts_small", [0] * 11 + [1]),
        ("page.is_article", [1] * 12),
    ],
)
def test_a_feature_follows_the_page(name, expected):
    assert column(name) == pytest.approx(expected)


def test_a_paragraph_is_rated_by_the_others_that_have_its_stems():
    assert column("context.in_content", ratings=[0, 0.8, *[0] * 10])[7] == pytest.approx(3 * 0.8 / 5)


@pytest.mark.parametrize(
    ("text", "kind", "count"),
    [
        ("ČTĚTE TAKÉ", "pointer", 1),
        ("Foto: Jan Novák / Profimedia", "credit", 2),
        ("Abo", "offer", 1),
        ("About", "offer", 0),
        ("Unrelated", "pointer", 0),
        ("本站版权所有", "legal", 1),
    ],
)
def test_a_cue_counts_from_the_start_of_a_word(text, kind, count):
    assert column(f"wording.cues.{kind}", f"<p>{text}") == [count]


def test_every_cue_is_found():
    for kind, cues in definitions.CUES.items():
        page = "".join(f"<p>{cue.removesuffix('$').replace('_', ' ')} x</p>" for cue in cues)
        assert [cue for cue, count in zip(cues, column(f"wording.cues.{kind}", page), strict=True) if not count] == []


@pytest.mark.parametrize(
    ("html", "host"),
    [
        ("<meta property=og:url content=https://www.example.org/a>", "example.org"),
        ("<a href=//example.org/a></a><a href=http://example.org/b></a><a href=/c></a>", "example.org"),
        ("<a href=https://example.org/a></a><a href=/b></a>", ""),
    ],
)
def test_a_page_tells_its_own_site(html, host):
    assert own_host(outline_of(html)) == host


def test_any_markup_gets_a_rating_for_each_paragraph():
    draw = random.Random(0)
    parts = ["<div>", "</div>", "<p>", "<h1>", "</h1>", "<li>", "<a href=/a>", "</a>", "<p hidden>", "<dialog>", "<br>"]
    parts += ["Foto: ", "Čtěte také: ", "Předplatné za 2 €", "天冷", "Na horách ještě leží sníh, ale dole už ne. " * 3]
    for _ in range(500):
        outline = outline_of("".join(draw.choices(parts, k=draw.randrange(40))), with_hints=True)
        ratings = content.rate(outline)
        assert len(ratings) == len(outline.paragraphs)
        assert all(0 <= rating <= 1 for rating in ratings)
