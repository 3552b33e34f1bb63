"""The rules of docs/architecture.md that import-linter cannot see, as it reads neither kernels nor strings."""

import re
from collections import Counter
from pathlib import Path

from rpavouk import api
from rpavouk.api.planning import BUILD_OPTIONS, CRAWL_OPTIONS
from rpavouk.steps import STEPS
from rpavouk.store.schema import SCHEMA

PACKAGE = Path(__file__).parents[1] / "src" / "rpavouk"
SOURCES = {
    path.relative_to(PACKAGE): path.read_text() for path in PACKAGE.rglob("*") if path.suffix in (".py", ".pyx", ".pxd")
}


def test_a_private_kernel_is_imported_only_in_its_own_package():
    imports = [
        (path, package)
        for path, text in SOURCES.items()
        for package in re.findall(r"from rpavouk\.(\w+)[\w.]*?(?:\._\w+ c?import| c?import (?:\w+, )*_\w)", text)
    ]

    assert imports
    assert [(path, package) for path, package in imports if path.parts[0] != package] == []


def test_only_the_store_has_sql_for_the_state():
    tables = "|".join(re.findall(r"CREATE TABLE (\w+)", SCHEMA))
    packages = {path.parts[0] for path, text in SOURCES.items() if re.search(rf"(FROM|INTO|UPDATE) ({tables})\b", text)}

    assert packages == {"store"}


def test_only_one_package_spells_the_tags_of_tokens():
    assert {path.parts[0] for path, text in SOURCES.items() if re.search(r"""["']<[fD]\b""", text)} == {"tagged"}


def test_no_folder_is_a_heap_of_modules():
    modules = Counter(folder for folder, _ in {(path.parent, path.stem) for path in SOURCES})

    assert {folder: count for folder, count in modules.items() if count > 20} == {}


def test_type_checkers_know_the_options_that_exist():
    steps = {step.name for step in STEPS}  # a new step works before it is listed there
    for typed, options in [(api.Options, CRAWL_OPTIONS), (api.BuildOptions, BUILD_OPTIONS)]:
        assert typed.__annotations__.keys() | steps == {option.name for option in options}
