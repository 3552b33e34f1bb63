import random

import pytest

from rpavouk.readers.html.content._shown import shown_paragraphs
from rpavouk.readers.html.parser import outline_of

STORY = "Na horách ještě leží sníh, ale v údolích už kvetou první bledule. " * 3 + "Jaro je tu."
ARTICLE = f"<h1>Jaro</h1><p>{STORY}</p>"
SPAM = "Levné půjčky bez registru, ihned na účet, i o víkendu a bez ručitele. " * 20 + "Volejte."

HIDING = [
    "hidden",
    "aria-hidden=true",
    "role=tooltip",
    "style='display:none'",
    "style='color: red; DISPLAY : None !important'",
    "style='visibility: hidden'",
    "style='position:absolute; left:-9999px'",
    "style='text-indent:-999em'",
    "style='height:0; overflow:hidden'",
    "style='overflow:hidden; width:1px'",
    "style='font-size:0'",
    "style='clip: rect(0, 0, 0, 0)'",
    "class='note sr-only'",
    "class=screen-reader-text",
    "class=d-none",
]
HARMLESS = [
    "aria-hidden=false",
    "aria-hidden=none",
    "style='opacity:0'",
    "style='font-size:0.9em'",
    "style='line-height:0; overflow:hidden'",
    "style='height:0'",
    "style='margin-left:-15px'",
    "style='visibility:hidden; animation-name:none'",
    "class=overflow-hidden",
    "class='hidden md:block'",
    "class='d-none d-lg-flex'",
]


def shown(html):
    outline = outline_of(html, with_hints=True)
    return [outline.paragraphs[index] for index in shown_paragraphs(outline)]


@pytest.mark.parametrize("attribute", HIDING)
def test_a_hidden_block_goes_even_if_it_is_longer_than_the_article(attribute):
    assert shown(f"{ARTICLE}<div {attribute}><p>{SPAM}<p>Kasino</div>") == ["Jaro", STORY]


@pytest.mark.parametrize("attribute", HIDING)
def test_hidden_words_are_cut_out_of_their_paragraph(attribute):
    span = f"<span {attribute}>levné <b>půjčky</b></span>"
    assert shown(f"{ARTICLE}<p>{span} Starý most{span}, ten {span} stojí.<p>{span}")[2:] == ["Starý most, ten stojí."]


@pytest.mark.parametrize("attribute", HARMLESS)
def test_what_only_resembles_hiding_hides_nothing(attribute):
    assert shown(f"{ARTICLE}<div {attribute}>Most <span {attribute}>stojí</span></div>")[2:] == ["Most stojí"]


def test_without_main_content_hidden_text_stays():
    assert outline_of("<p>Most <span hidden>ne</span>stojí<p hidden>Jez").paragraphs == ["Most nestojí", "Jez"]


def test_a_child_can_give_letters_their_size_back():
    assert shown(f"{ARTICLE}<div style='font-size:0'><p class=column>Most stojí.</div>")[2:] == ["Most stojí."]


@pytest.mark.parametrize(
    "twins",
    [
        "<span aria-hidden=true>α</span><span class=sr-only>α</span>",
        "<span class=sr-only>α</span> <span aria-hidden=true>α</span>",
        "<math><mi>α</mi></math><span aria-hidden=true><i>α</i></span>",
        "<span style='display:none'><math><mi>α</mi></math></span><img aria-hidden=true src=a>",
    ],
)
def test_text_given_for_both_eye_and_ear_comes_out_once(twins):
    assert shown(f"<p>Úhel {twins} je ostrý.") == ["Úhel α je ostrý."]


@pytest.mark.parametrize(
    "twins",
    [
        "<p aria-hidden=true>Most stojí.<p class=sr-only>Most stojí.",
        "<p aria-label='Most stojí.'><span aria-hidden=true>Most</span> <span aria-hidden=true>stojí.</span>",
    ],
)
def test_a_paragraph_given_for_both_eye_and_ear_comes_out_once(twins):
    assert shown(ARTICLE + twins)[2:] == ["Most stojí."]


def test_hidden_text_that_parted_two_words_leaves_a_space():
    assert shown("<p>Počasí<span class=sr-only>: </span>Most stojí.") == ["Počasí Most stojí."]


@pytest.mark.parametrize(
    "panel",
    [
        "<div role=tabpanel hidden>%s</div>",
        "<div aria-labelledby=q aria-hidden=true>%s</div>",
        "<div hidden=until-found>%s</div>",
        "<div class='collapse' style='display:none'>%s</div>",
        "<div class=accordion><div><div hidden>%s</div></div></div>",
        "<button aria-expanded=false></button><div hidden>%s</div>",
        "<button aria-controls=a></button>" + "<i></i>" * 9 + "<div id=a hidden>%s</div>",
        "<a href=#a></a>" + "<i></i>" * 9 + "<div id=a style='display:none'>%s</div>",
        "<details><p>%s</details>",
    ],
)
def test_a_panel_that_a_reader_can_unfold_stays(panel):
    assert shown(ARTICLE + panel % "Most stojí.")[2:] == ["Most stojí."]


@pytest.mark.parametrize(
    "dialog",
    ["<dialog open>%s</dialog>", "<div role=alertdialog aria-labelledby=a>%s</div>", "<div aria-modal=true>%s</div>"],
)
def test_a_dialog_goes(dialog):
    assert shown(ARTICLE + dialog % f"<h1>Soukromí</h1><p>{SPAM}") == ["Jaro", STORY]


@pytest.mark.parametrize(
    "page",
    [
        "<body style='display:none'>%s",
        "<div id=app hidden>%s</div>",
        "<noscript>Zapněte skripty.</noscript><div style='visibility:hidden'><div hidden>%s</div></div>",
        f"<div aria-hidden=true>%s</div><div role=dialog>{SPAM}</div>",
        "<app-root hidden>%s</app-root>",
    ],
)
@pytest.mark.parametrize("text", [ARTICLE, f"<p>{STORY}"])
def test_a_page_that_is_hidden_as_a_whole_keeps_its_text(page, text):
    assert shown(page % (text + "<p hidden>Kasino"))[-1] == STORY


def test_a_page_of_one_hidden_line_keeps_it():
    assert shown("<span hidden>Zavřeno do pondělí.</span>") == ["Zavřeno do pondělí."]


def test_hiding_never_adds_a_word_or_changes_the_number_of_paragraphs():
    draw = random.Random(0)
    parts = [f"<{tag} {attribute}>" for tag in ("p", "span", "a href=/") for attribute in ("", *HIDING)]
    parts += ["</p>", "</span>", "</a>", "<br>", "&nbsp;", " most ", " jez "] * 9
    for _ in range(300):
        html = "".join(draw.choices(parts, k=25))
        plain, hinted = outline_of(html).paragraphs, outline_of(html, with_hints=True).paragraphs
        assert all(set(cut.split()) <= set(whole.split()) for cut, whole in zip(hinted, plain, strict=True))
