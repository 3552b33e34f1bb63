"""A change of the rules is a line of data."""

import pytest

from rpavouk.segment import Segmenter, characters, rules, unpack_spans


def split(text, language):
    """The tokens between spaces, with | after each sentence."""
    spans = unpack_spans(Segmenter().spans(text, language))
    return " ".join(text[span.start : span.end] + "|" * span.ends_sentence for span in spans)


def test_a_mark_can_be_made_to_end_sentences(monkeypatch):
    assert split("to je pavouk⸼ tam je síť", "cs").count("|") == 1

    monkeypatch.setitem(characters.definitions()["roles"], "sure_stop", "。 U+2E3C")

    assert split("to je pavouk⸼ tam je síť", "cs") == "to je pavouk ⸼| tam je síť|"


def test_a_quotation_mark_can_open_in_one_language_only(monkeypatch):
    text = "Han gik hjem. » Det regner «, sagde hun."
    before = split(text, "da")

    monkeypatch.setitem(characters.definitions()["languages"], "da", {"opening_quote": "„ »", "closing_quote": "«"})

    assert split(text, "da") == "Han gik hjem .| » Det regner « , sagde hun .|" != before
    assert "hjem . »" in split(text, "nb")


def test_an_emoticon_can_be_listed(monkeypatch):
    monkeypatch.setitem(rules.definitions()["all"], "emoticons", r"<3 \o/")

    assert split(r"Hurá \o/", "cs") == r"Hurá \o/|"


@pytest.mark.parametrize(("data", "table"), [(characters, "roles"), (rules, "on"), (rules, "cs")])
def test_a_misspelt_name_is_refused(monkeypatch, data, table):
    monkeypatch.setitem(data.definitions()[table], "hyphne", "-")

    with pytest.raises(ValueError, match="hyphne"):
        split("a", "cs")


def test_a_space_cannot_have_a_role(monkeypatch):
    monkeypatch.setitem(characters.definitions()["roles"], "mouth", "U+0020")

    with pytest.raises(ValueError, match="space"):
        split(": ", "cs")
