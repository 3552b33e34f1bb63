import html
import shutil

import pytest
from export.corpora import add, document, mixed, tagged
from hypothesis import given
from hypothesis import strategies as st

from rpavouk import api
from rpavouk.document import Metadata
from rpavouk.store.identity import host_of
from rpavouk.store.reader import StoredCorpus
from rpavouk.tagged import keep_paragraphs, make_document

FORMS = st.text(st.characters(exclude_categories=["Cc", "Cs", "Z"]) | st.sampled_from("<>&;."), min_size=1, max_size=3)


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://user:secret@WWW.Example.ORG.:8080/a:b", "www.example.org"),
        ("http://example.org?to=http://other.example/", "example.org"),
        ("http://[::1]:80/", "::1"),
        ("file:///home/a.html", None),
        ("file://localhost/a.html", None),
        ("http://[broken", None),
        ("", None),
    ],
)
def test_the_host_is_the_plain_name_in_the_address(url, host):
    assert host_of(url) == host


@given(st.lists(FORMS))
def test_a_word_is_a_token_with_a_letter_or_digit(forms):
    text = "<p>\n<s>\n" + "".join(f'<f lang="cs">{html.escape(form, quote=False)}\n' for form in forms)

    assert make_document(Metadata(), text.encode()).metadata.words == sum(any(map(str.isalnum, f)) for f in forms)


def test_words_in_an_unknown_encoding_count():
    assert make_document(Metadata(), "<p>\n<s>\n<f>паук\n<f>и\n<f>.\n".encode("koi8-r")).metadata.words == 2


def test_words_and_roles_follow_the_paragraphs_that_are_kept():
    whole = make_document(Metadata(), tagged("Pavouci\nTkají sítě.\nLoví v noci."), roles="1pq")

    part = keep_paragraphs(whole, [True, False, True])

    assert (whole.metadata.words, part.metadata.words, part.roles) == (6, 4, "1q")


def test_roles_come_back_from_the_store(tmp_path):
    page = document("http://h/", "cs", "Pavouci\nTkají sítě.")
    add(tmp_path, page._replace(documents=[page.documents[0]._replace(roles="1p")]), document("http://h/2", "cs", "A"))

    with StoredCorpus(tmp_path) as corpus:
        assert [each.roles for each in corpus.documents("cs")] == ["1p", None]


def test_a_uid_survives_a_move_and_differs_where_ids_collide(tmp_path):
    uids = [each.uid for each in api.Corpus(mixed(tmp_path / "a"))]
    [other] = api.Corpus(add(tmp_path / "b", document("http://d.example/", "cs", "Jiný text.")))

    assert [each.uid for each in api.Corpus(shutil.move(tmp_path / "a", tmp_path / "moved"))] == uids
    assert (other.id, len({*uids, other.uid})) == ("d1", 6)


def test_a_bare_file_has_hosts_words_and_a_uid_for_each_copy(tmp_path):
    (tmp_path / "cs.txt").write_bytes((b'<doc src="http://A.example:81/">\n' + tagged("To je pavouk.")) * 2)

    first, second = api.Corpus(tmp_path)

    assert (first.host, first.words) == (second.host, second.words) == ("a.example", 3)
    assert first.uid != second.uid
