import re
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from rpavouk.segment import compose, normalise

# As docs/segmentation.md lists them.
DROPPED = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060-\u2064\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
    "\ufeff\ufffe\uffff\ud800-\udfff]"
)
PIECES = st.sampled_from(" \t\n\xa0\xad\u200b\u200d\u0301\u0323\u1100\u1161\u212b\ud800ac😀")


@given(st.lists(PIECES | st.characters(), max_size=40).map("".join))
def test_normalising_drops_invisible_characters_folds_spaces_and_composes(text):
    assert normalise(text) == unicodedata.normalize("NFC", " ".join(DROPPED.sub("", text).split()))


def test_invisible_characters_neither_split_nor_pollute_words():
    assert normalise("\ufeffpa\xadvo\u200buk pavouc\u030ci\u0301") == "pavouk pavoučí"


def test_an_endless_run_of_marks_is_broken_up():
    assert [len(run) for run in compose("\u0301" * 1200).split("\u034f")] == [500, 500, 200]
