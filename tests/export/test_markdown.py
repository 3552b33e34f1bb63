import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rpavouk.document import ParagraphRole
from rpavouk.export.markdown import markdown_of

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_~[]()<>!#-+=|:&;.\"'„ž1a  ", "**", "__", "~~", "```", "---", "1.", "](", "]:", "[x]", "&amp;", "&#35;"]
PIECES += ["<b>", "</b", "<div", "<!--", "<1@b.cz>", "<http://a.cz>", "[a](b)", "\\|"]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda each: " ".join("".join(each).split())).filter(bool)
HOLDERS = {"p": "p", "l": "li", "n": "li", "q": "blockquote", "f": "em"} | {level: f"h{level}" for level in "123456"}


def markdown(roles, *paragraphs):
    return markdown_of("".join(f"<p>\n<s>\n<f>{html.escape(text, False)}\n" for text in paragraphs).encode(), roles)


def read_back(text):
    """Each piece of text with the element that gives it its role. Any other markup fails."""
    found, open_tags = [], []
    for token in [each for block in PARSER.parse(text) for each in block.children or [block]]:
        if token.nesting:
            open_tags = [*open_tags, token.tag] if token.nesting > 0 else open_tags[:-1]
        elif token.content or token.type not in ("inline", "text"):
            assert token.type == "text"
            found.append((next((tag for tag in reversed(open_tags) if tag != "p"), "p"), token.content))
    return found


@settings(max_examples=1000)
@given(st.lists(st.tuples(st.sampled_from(list(ParagraphRole)), texts), max_size=6))
def test_a_parser_finds_each_paragraph_with_its_text_and_role(paragraphs):
    found = read_back(markdown("".join(role for role, _ in paragraphs), *(text for _, text in paragraphs)))

    assert [text for _, text in found] == [text for _, text in paragraphs]
    for (tag, _), (role, _) in zip(found, paragraphs, strict=True):
        assert tag == HOLDERS[role] if role in HOLDERS else tag in ("th", "td", "p")


@pytest.mark.parametrize(
    "text",
    [
        "Cena 5 * 3 = 15 (bez DPH)! Viz [1], #3 a a|b.",
        "snake_case_name a další_jméno, C:\\Users\\eva, AT&T, 2 < 3 > 1, <5 a >3",
        "-5 °C, ~10 km, pozn.*",
        "3.14 je pí. #pavouci",
        "#pavouci http://example.org/a_b_c?x=1&y=2",
    ],
)
def test_what_is_no_markup_gets_no_backslash(text):
    assert markdown("p", text) == text


@pytest.mark.parametrize(
    ("text", "written"),
    [("1. ledna", r"1\. ledna"), ("[x] hotovo", r"\[x] hotovo"), ("~a~", r"\~a\~"), ("[!NOTE]", r"\[!NOTE]")],
)
def test_what_github_would_take_for_markup_is_escaped(text, written):
    assert markdown("p", text) == written


def test_a_tilde_does_not_undo_a_caption_on_github():
    assert markdown("f", "~ 1900") == r"*\~ 1900*"


def test_each_role_has_its_markup():
    assert markdown("2pnlnllqqfrcrc", *"abcdefghijklmn").split("\n\n") == [
        "## a",
        "b",
        "1. c\n   - d\n2. e",
        "- f\n- g",
        "> h\n>\n> i",
        "*j*",
        "| k | l |\n| --- | --- |\n| m | n |",
    ]


@pytest.mark.parametrize(
    ("roles", "first_line"),
    [("rcrcc", "|  | a | b |"), ("rccrc", "|  |  |  |"), ("rcrrc", "| a | b |"), ("rrcrc", "|  |  |"), ("rrrrr", "a")],
)
def test_no_value_stands_under_the_wrong_heading(roles, first_line):
    assert markdown(roles, *"abcde").splitlines()[0] == first_line


def test_paragraphs_without_roles_are_body_text():
    assert markdown(None, "# a", "b") == "\\# a\n\nb"
