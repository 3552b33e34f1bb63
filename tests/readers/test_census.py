import random

import pytest

from rpavouk.readers.html.rewriting import nesting
from rpavouk.readers.html.rewriting._census import count_tags


@pytest.mark.parametrize("text", ["a", "ž", "😀"])
def test_tags_and_unclosed_elements_are_counted(text):
    assert count_tags(f"<p>{text * 40}<B>1 < 2<b class=a></b></i></i><") == (8, 2)


def test_no_unclosed_style_escapes_the_count():
    draw = random.Random(0)
    parts = ["<b>", "</b>", "</b-x>", "<FONT\n", "</font>", "</fonts>", "<strike>", "</div>", "<", "/", "ž" * 9]
    parts += ["".join(f"</{a}{b}>" for a in "abcdfghjklmnopqr" for b in "abcdefghijklmnopqrst")]
    for _ in range(300):
        html = "".join(draw.choices(parts, k=20))
        tags, unclosed = count_tags(html)
        assert tags == html.count("<")
        assert unclosed >= nesting._count_unclosed_styles(html)
