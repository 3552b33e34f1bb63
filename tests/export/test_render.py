"""The kernels against the plain Python parser."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpavouk.corpus.tagged import paragraph_texts, parse
from rpavouk.export import _render, conllu, vertical

LINES = ["<p>", '<p lang="cs">', "<s>", '<s lang="de">', "<D>", '<f lang="en">web', "<f>žák", "<f>2 001", "<f>„"]
LINES += ["<f>&amp;lt;", "<f>&lt;", "<f>&lt;s&gt;", "<f>#"]
texts = st.lists(st.sampled_from(LINES)).map(lambda lines: "".join(f"{line}\n" for line in lines).encode())


def sentences_of(text):
    return [sentence.tokens for paragraph in parse(text) for sentence in paragraph.sentences]


@given(texts)
def test_text_forms_and_lengths_are_those_of_the_parser(text):
    assert _render.lines(text, False).decode().splitlines() == paragraph_texts(text)
    assert _render.forms(text) == [token.form.encode() for tokens in sentences_of(text) for token in tokens]
    assert _render.sentence_lengths(text) == [len(tokens) for tokens in sentences_of(text)]


@given(texts)
def test_conllu_is_that_of_the_parser(text):
    lines, number = [], 9
    for paragraph in parse(text):
        lines.append("# newpar")
        for _, tokens in paragraph.sentences:
            lines += [f"# sent_id = x-{number}", "# text = " + "".join(f + " " * s for f, s, _ in tokens).rstrip()]
            for position, (form, space, language) in enumerate(tokens, 1):
                misc = "|".join([f"Lang={language}"] * bool(language) + ["SpaceAfter=No"] * (not space))
                lines.append("\t".join([str(position), form, *"_" * 7, misc or "_"]))
            lines.append("")
            number += 1

    assert conllu.sentences(text, "x-", 9) == ("".join(f"{line}\n" for line in lines).encode(), number)


@given(texts)
def test_xml_structures_are_closed_and_never_empty(text):
    tei, cwb = (ElementTree.fromstring(b"<x>%s</x>" % xml) for xml in (_render.tei(text), _render.vertical(text, True)))

    assert ["".join(p.itertext()).replace("\n", " ") for p in tei] == paragraph_texts(text)
    assert [[line for line in "".join(s.itertext()).split("\n") if line] for s in cwb.iterfind("p/s")] == [
        [token.form for token in tokens] for tokens in sentences_of(text)
    ]


def test_manatee_gets_no_entities_except_where_a_token_would_pass_for_a_tag():
    text = b"<p>\n<s>\n<f>R&amp;D\n<f>&lt;\n<D>\n<s>\n<f>&lt;s&gt;\n"
    assert vertical.paragraphs(text) == b"<p>\n<s>\nR&D\n<\n</s>\n<g/>\n<s>\n&lt;s&gt;\n</s>\n</p>\n"


@pytest.mark.parametrize(("token", "kept"), [("abcdef", "abcde"), ("ěěě", "ěě"), ("a&amp;", "a"), ("&lt;xy", "&lt;x")])
def test_a_long_token_is_cut_between_characters(token, kept):
    assert _render.vertical(f"<f>{token}\n".encode(), True, 5).decode() == f"<p>\n<s>\n{kept}\n</s>\n</p>\n"


@given(st.lists(st.sampled_from([b"<", b">", b"f", b"<f>", b"<p", b"\n", b"&", b"&am", b"\xff", b"\0", b' lang="'])))
def test_the_kernels_agree_with_each_other_on_damaged_text(fragments):
    text = b"".join(fragments)
    lengths = _render.sentence_lengths(text)

    assert len(_render.forms(text)) == sum(lengths)
    assert conllu.sentences(text, "", 0)[1] == _render.lines(text, True).count(b"\n") == len(lengths)
    assert _render.tei(text).count(b"</s>") == vertical.paragraphs(text).count(b"</s>") == len(lengths)
