import pytest
from samples import TEXTS

from rpavouk.corpus import tagged
from rpavouk.document import RawDocument
from rpavouk.pipeline.processing import Pipeline
from rpavouk.pipeline.recipe import Recipe


def parts(*paragraphs, **recipe):
    """By language, the number of paragraphs and the last token."""
    page = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs).encode()
    document = Pipeline(Recipe(**recipe)).process(RawDocument("http://h/", page, 0.0)).result
    parsed = {part.language: list(tagged.parse(part.tagged)) for part in document.parts}
    return {language: (len(own), own[-1].sentences[-1].tokens[-1].form) for language, own in parsed.items()}


@pytest.mark.parametrize(("host", "heading"), [("ja", "设备管理"), ("ru", "Мережеві налаштування")])
def test_a_few_words_do_not_start_a_file_of_their_own(host, heading):
    assert parts(TEXTS[host], TEXTS[host], heading, split_languages=True).keys() == {host}


def test_a_whole_paragraph_does():
    assert parts(TEXTS["ru"], TEXTS["ru"], TEXTS["uk"], split_languages=True) == {"ru": (2, "."), "uk": (1, ".")}


def test_mojibake_is_repaired_though_normalising_would_drop_some_of_its_bytes():
    misread = "Příliš žluťoučký kůň zpívá v údolí".encode().decode("latin-1")

    assert parts(TEXTS["cs"], misread, drop_junk=True) == {"cs": (2, "údolí")}
