"""The kernels against a plain Python parser."""

import html
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpavouk import tagged
from rpavouk.tagged.sentences import Paragraph, Sentence, Token

LINES = ["<p>", '<p lang="cs">', "<s>", '<s lang="de">', "<D>", '<f lang="en">web', "<f>žák", "<f>2 001", "<f>„"]
LINES += ["<f>&amp;lt;", "<f>&lt;", "<f>&lt;s&gt;", "<f>#"]
texts = st.lists(st.sampled_from(LINES)).map(lambda lines: "".join(f"{line}\n" for line in lines).encode())


def parse(text):
    paragraphs, paragraph, sentence, is_glued = [], Paragraph(None, []), Sentence(None, []), False
    for tag, language, form in re.findall(r'<(\w)(?: lang="(\w+)")?>(.*)\n', text.decode()):
        if tag == "p":
            paragraph, sentence = Paragraph(language or None, []), Sentence(None, [])
        elif tag == "s":
            sentence = Sentence(language or None, [])
        elif tag == "D":
            is_glued = True
        else:
            if not paragraph.sentences:
                paragraphs.append(paragraph)
            elif is_glued:
                before = paragraph.sentences[-1].tokens
                before[-1] = before[-1]._replace(space_after=False)
            if not sentence.tokens:
                paragraph.sentences.append(sentence)
            sentence.tokens.append(Token(html.unescape(form), True, language or None))
            is_glued = False
    return paragraphs


def paragraph_texts(text):
    tokens = ([token for sentence in paragraph.sentences for token in sentence.tokens] for paragraph in parse(text))
    return ["".join(form + " " * space for form, space, _ in each)[:-1] for each in tokens]


def sentences_of(text):
    return [sentence.tokens for paragraph in parse(text) for sentence in paragraph.sentences]


@given(texts)
def test_objects_text_forms_and_lengths_are_those_of_the_parser(text):
    assert tagged.parse(text) == parse(text)
    assert tagged.lines(text, False).decode().splitlines() == paragraph_texts(text)
    assert tagged.forms(text) == [token.form.encode() for tokens in sentences_of(text) for token in tokens]
    assert tagged.sentence_lengths(text) == [len(tokens) for tokens in sentences_of(text)]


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

    assert tagged.conllu(text, b"x-", 9) == ("".join(f"{line}\n" for line in lines).encode(), number)


@given(texts)
def test_xml_structures_are_closed_and_never_empty(text):
    tei, cwb = (ElementTree.fromstring(b"<x>%s</x>" % xml) for xml in (tagged.tei(text), tagged.vertical(text, True)))

    assert ["".join(p.itertext()).replace("\n", " ") for p in tei] == paragraph_texts(text)
    assert [[line for line in "".join(s.itertext()).split("\n") if line] for s in cwb.iterfind("p/s")] == [
        [token.form for token in tokens] for tokens in sentences_of(text)
    ]


def test_manatee_gets_no_entities_except_where_a_token_would_pass_for_a_tag():
    text = b"<p>\n<s>\n<f>R&amp;D\n<f>&lt;\n<D>\n<s>\n<f>&lt;s&gt;\n"
    assert tagged.vertical(text, False) == b"<p>\n<s>\nR&D\n<\n</s>\n<g/>\n<s>\n&lt;s&gt;\n</s>\n</p>\n"


@pytest.mark.parametrize(("token", "kept"), [("abcdef", "abcde"), ("ěěě", "ěě"), ("a&amp;", "a"), ("&lt;xy", "&lt;x")])
def test_a_long_token_is_cut_between_characters(token, kept):
    assert tagged.vertical(f"<f>{token}\n".encode(), True, 5).decode() == f"<p>\n<s>\n{kept}\n</s>\n</p>\n"


@given(st.lists(st.sampled_from([b"<", b">", b"f", b"<f>", b"<p", b"\n", b"&", b"&am", b"\xff", b"\0", b' lang="'])))
def test_the_kernels_agree_with_each_other_on_damaged_text(fragments):
    text = b"".join(fragments)
    lengths = tagged.sentence_lengths(text)

    assert len(tagged.forms(text)) == sum(lengths)
    assert tagged.conllu(text, b"", 0)[1] == tagged.lines(text, True).count(b"\n") == len(lengths)
    assert tagged.tei(text).count(b"</s>") == tagged.vertical(text, False).count(b"</s>") == len(lengths)
