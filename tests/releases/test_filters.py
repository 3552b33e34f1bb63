"""1.0.0 recorded neither hosts nor words, and the filters must still know them."""

import pytest

from rpavouk import api


@pytest.mark.parametrize("old", ["1.0.0"], indirect=True)
@pytest.mark.parametrize("name", ["crawl", "clean"])
def test_its_documents_are_chosen_by_host_and_words(old, name):
    whole = list(api.Corpus(folder := old / name))
    filters = {"hosts": whole[0].host, "min_words": (most := max(each.words for each in whole))}
    expected = {each.id for each in whole if each.words == most}

    api.export(folder, "files", old / "out", sample=len(whole), **filters)

    assert len(expected) < len(whole)
    assert {path.stem.rpartition("_")[2] for path in old.glob("out/*/*.txt")} == expected
    assert {hit.document for hit in api.search(folder, ".", **filters)} == expected
    assert api.report(folder, **filters)["totals"]["words"] == most * len(expected)
    assert list(api.Corpus(folder, min_quality=0)) == []
