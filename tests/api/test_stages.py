from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from web import PHRASES, page, prose

from rpavouk import api


def test_a_str_has_a_language_and_bytes_have_an_encoding_too():
    text = " ".join(prose("a", "ru"))

    answers = [api.identify(text), api.identify(text.encode("koi8-r")), api.identify("12 34")]

    assert [(each.language, each.encoding) for each in answers] == [("ru", None), ("ru", "koi8-r"), (None, None)]


@pytest.mark.parametrize("among", ["sk, de", ["sk", "de"]])
def test_among_leaves_only_those_languages(among):
    assert api.identify(prose("a")[0], among=among).closest == "sk"


def test_a_str_is_not_decoded_again_as_its_meta_tag_says():
    extraction = api.extract(page("a", head="<meta charset=koi8-r>"))

    assert extraction == api.Extraction("cs", None, None, prose("a"))


@pytest.mark.parametrize("start", ["Úvod.\n\n", "Úvod. " * 1000])
def test_extract_strips_the_tags_of_a_post_wherever_they_begin(start):
    extraction = api.extract(f"{start}Vlak <strong>do Brna</strong> &amp; zpět.<script>go()</script>")

    assert extraction.text.endswith("Úvod. Vlak do Brna & zpět.")


def test_a_str_that_is_declared_a_page_is_identified_without_its_markup():
    html = f"<script>/* {' '.join(prose('a', 'en') * 5)} */</script><p>{prose('a')[0]}"

    answer = api.identify(html, media_type="text/html")

    assert (api.identify(html).language, answer.language, answer.encoding) == ("en", "cs", None)


def test_sentences_know_their_paragraph_and_give_back_their_text():
    sentences = api.segment("Platí a < b & c. Ano!\r\n\r\nDruhý odstavec", "cs")

    assert [(s.paragraph, s.text) for s in sentences] == [(0, "Platí a < b & c."), (0, "Ano!"), (1, "Druhý odstavec")]
    assert api.segment(" ") == []


def test_a_changed_list_of_abbreviations_is_read_again(tmp_path):
    path, text = tmp_path / "own.txt", "Včera přišel náš vrchkuch. Novák a uvařil oběd."
    path.write_text("jiná.\n")
    assert len(api.segment(text, "cs", abbreviations=path)) == 2

    path.write_text("vrchkuch.\n")

    assert len(api.segment(text, "cs", abbreviations=path)) == 1


def test_threads_get_the_answers_that_one_thread_gets():
    pages = [page(str(number), language=language) for number in range(20) for language in PHRASES]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(api.extract, pages)) == list(map(api.extract, pages))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: api.identify(None), TypeError, "source must be str or bytes, not NoneType"),
        (lambda: api.identify({"text": "a"}), TypeError, "source must be str or bytes, not dict"),
        (lambda: api.identify(b"a", media_type=5), TypeError, "media_type must be str, not int"),
        (lambda: api.extract(Path("a.html")), TypeError, "Pass the file's content"),
        (lambda: api.segment(b"a"), TypeError, "text must be str, not bytes"),
        (lambda: api.segment("a", "cz"), api.RpavoukError, "no model for the language 'cz'"),
        (lambda: api.segment("a", lang_tags="words"), api.RpavoukError, "lang_tags must be one of"),
        (lambda: api.identify("a", models="no-such-folder"), api.RpavoukError, "no-such-folder does not exist"),
    ],
)
def test_a_bad_argument_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
