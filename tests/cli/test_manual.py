import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rpavouk import demo

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "NOTICE.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_page(name, folder, address=""):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / name).read_text(), re.S))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["bash", "-eo", "pipefail", "-c", script.replace("localhost:8000", address)]
    done = subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_manuals_commands_lead_from_a_url_to_a_concordance_and_exports(tmp_path):
    with demo.serving() as url:
        said = run_page("tutorial.md", tmp_path, url.removeprefix("http://").rstrip("/"))
    run_page("report.md", tmp_path)
    run_page("export.md", tmp_path)

    assert re.search(r"pavou\w+ .* cs +http://127", said)
    assert "unknown-language" in said
    assert "# newdoc id" in said
    assert "-\tsk\tutf-8" in said
    assert (tmp_path / "czech" / "cs.jsonl").stat().st_size


@pytest.mark.parametrize(("page", "result"), [("languages.md", '"language": "sk"'), ("segmentation.md", "\tProf.\t")])
def test_the_examples_of_single_stages_work(tmp_path, page, result):
    assert result in run_page(page, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
