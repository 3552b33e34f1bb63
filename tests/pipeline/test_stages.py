import pytest
from samples import TEXTS

from rpavouk import tagged
from rpavouk.document import RawDocument
from rpavouk.pipeline.stages import Pipeline
from rpavouk.settings import Recipe


def parts(*paragraphs, step):
    """By language, the number of paragraphs and the last token."""
    page = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs).encode()
    result = Pipeline(Recipe(steps=frozenset([step]))).process(RawDocument("http://h/", page, 0.0)).result
    parsed = {each.metadata.language: tagged.parse(each.tagged) for each in result.documents}
    return {language: (len(own), own[-1].sentences[-1].tokens[-1].form) for language, own in parsed.items()}


@pytest.mark.parametrize(("main_language", "heading"), [("ja", "设备管理"), ("ru", "Мережеві налаштування")])
def test_a_few_words_do_not_start_a_file_of_their_own(main_language, heading):
    assert parts(TEXTS[main_language], TEXTS[main_language], heading, step="split_languages").keys() == {main_language}


def test_a_whole_paragraph_does():
    assert parts(TEXTS["ru"], TEXTS["ru"], TEXTS["uk"], step="split_languages") == {"ru": (2, "."), "uk": (1, ".")}


def test_mojibake_is_repaired_though_normalising_would_drop_some_of_its_bytes():
    misread = "Příliš žluťoučký kůň zpívá v údolí".encode().decode("latin-1")

    assert parts(TEXTS["cs"], misread, step="drop_junk") == {"cs": (2, "údolí")}
