import dataclasses
import doctest
import re
from pathlib import Path

from rpavouk import api

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()


def test_the_examples_print_what_the_manual_says(site, tmp_path, monkeypatch):
    site.tree(9)
    monkeypatch.chdir(tmp_path)
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL, re.S)).replace("http://localhost:8000", site.url)

    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "api.md", None, 0))

    assert (result.failed, result.attempted) == (0, MANUAL.count(">>> "))


def test_every_public_name_field_and_option_is_in_the_manual():
    classes = filter(dataclasses.is_dataclass, (getattr(api, name) for name in api.__all__))
    fields = [field.name for each in classes for field in dataclasses.fields(each) if field.repr]

    names = {*api.__all__, *api.Options.__annotations__, *fields}

    assert names - set(re.findall(r"`(\w+)[`(]", MANUAL)) == set()
