import json

import pytest
import yaml
from export.corpora import mixed

from rpavouk.api import export


def settings_in(path):
    return next(yaml.safe_load_all(path.read_text()))


def files_by_config(settings):
    return {each["config_name"]: each["data_files"] for each in settings["configs"]}


def test_the_card_types_every_column_of_every_file(tmp_path, out):
    export(mixed(tmp_path), "jsonl", out, languages=["cs"])
    export(tmp_path, "jsonl", out, languages=["en"])

    settings = settings_in(out / "README.md")

    assert files_by_config(settings) == {"default": ["cs.jsonl", "en.jsonl"], "cs": ["cs.jsonl"], "en": ["en.jsonl"]}
    record = json.loads((out / "en.jsonl").read_text())
    for config in settings["configs"]:
        types = {each["name"]: each["dtype"] for each in config["features"]}
        assert list(types) == list(record)
        assert (record["author"], types["author"], types["quality"]) == (None, "string", "float64")


def test_the_card_gives_the_sizes_of_what_the_latest_export_wrote(tmp_path, out):
    export(mixed(tmp_path), "jsonl", out, languages=["en"])
    export(tmp_path, "jsonl", out, languages=["cs"])

    tokens = [json.loads(line)["tokens"] for line in (out / "cs.jsonl").read_text().splitlines()]
    card = (out / "README.md").read_text()
    assert f"| cs.jsonl | Czech | {len(tokens)} | {sum(tokens)} |" in card
    assert "| en.jsonl | English | from an earlier export | |" in card


def test_a_users_readme_stays_and_the_types_go_beside_it(tmp_path, out):
    out.mkdir()
    (out / "README.md").write_text("# Můj korpus\n")

    export(mixed(tmp_path), "parquet", out, languages=["cs"])

    assert (out / "README.md").read_text() == "# Můj korpus\n"
    assert files_by_config(settings_in(out / ".huggingface.yaml"))["default"] == ["cs.parquet"]


@pytest.mark.parametrize("edit", [lambda ours: f"{ours}\nMy notes.\n", lambda _: "---\nlicense: mit\n---\n"])
def test_a_card_that_the_user_wrote_or_edited_is_not_overruled(tmp_path, out, edit):
    export(mixed(tmp_path), "jsonl", out, languages=["cs"])
    (out / "README.md").write_text(edited := edit((out / "README.md").read_text()))

    export(tmp_path, "jsonl", out)

    assert (out / "README.md").read_text() == edited
    assert not (out / ".huggingface.yaml").exists()
