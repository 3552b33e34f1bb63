import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpavouk.readers.html.page import parse_html

ROW = "<tr><td>a<td>b"


@pytest.mark.parametrize(
    ("html", "roles"),
    [
        ("<title>a</title><h1>b</h1><h6><a href=/c><b>c</b></a></h6><p>d", "116p"),
        (f"<h2>{'Dlouhý perex. ' * 20}</h2>", "p"),
        ("<ul><li>a<li><p>b</ul><ol><li>c<ul><li>d</ul><li>e</ol><dl><dt>f<dd>g</dl>", "llnlnll"),
        ("<ol><li><p>a<p>b<li>c</ol>", "nln"),
        ("<ol><li><h3>post</h3><p>a<p>b<blockquote>c</blockquote></ol>", "3ppq"),
        ("<blockquote><p>a<p>b</blockquote><figure><img><figcaption><p>c</figure>", "qqf"),
        (f"<table><caption>a</caption><thead><tr><th>b<th>c<tbody>{ROW}</table>", "frcrc"),
        (f"<table>{ROW}</table>", "rc"),
        (f"<table><tr><td><td>a<td>b{ROW}<td>c<tr><td colspan=3>d</table>", "rcrccr"),
        (f"<table><tr><th><h3>a</h3><th>b{ROW}<tr><td>c<td><ul><li>d<li>e</ul></table>", "rcrcrcc"),
    ],
)
def test_a_paragraph_has_the_role_of_the_element_around_it(html, roles):
    assert parse_html(html).roles == roles


@pytest.mark.parametrize(
    ("html", "roles"),
    [
        ("<table><tr><td>a<tr><td><img><td>b</table>", "pp"),
        ("<table><tr><td>menu<td><p>a<p>b</table>", "ppp"),
        ("<table><tr><td><h2>a</h2><td>date</table>", "2p"),
        (f"<table><tr><td>menu<td>{'Dlouhý článek. ' * 100}</table>", "pp"),
        (f"<table>{ROW}{ROW}<tr><td><h1>a</h1></table>", "pppp1"),
        (f"<table>{ROW}{ROW}<tr><td>{'<p>a' * 9}</table>", "p" * 13),
        (f"<table>{'<tr><td>name<td><p>a<p>b' * 2}</table>", "p" * 6),
        (f"<table>{ROW}<tr><td>c<td><table>{ROW}{ROW}</table></table>", "ppprcrc"),
    ],
)
def test_a_table_that_lays_the_page_out_has_no_cells(html, roles):
    assert parse_html(html).roles == roles


TAGS = ["table", "tr", "td", "caption", "ol", "li", "h1", "h2", "blockquote", "p", "b", "svg"]


@given(st.lists(st.sampled_from([*(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")), "x", "<td>x<td>x"])))
def test_each_paragraph_has_a_role_and_each_row_a_first_cell(soup):
    page = parse_html("".join(soup))

    assert len(page.roles) == len(page.paragraphs)
    assert all(before in "rc" for before, role in zip(f"p{page.roles}", page.roles, strict=False) if role == "c")
