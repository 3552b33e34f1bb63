import os

from web import page, stored


def test_a_folder_is_read_whatever_its_files_are_called(crawl, out, tmp_path):
    (folder := tmp_path / "pages").mkdir()
    (folder / os.fsdecode("žák.html".encode("iso8859-2"))).write_text(page("latin"))
    (folder / "loop").symlink_to("loop")

    crawl("pages/", cwd=tmp_path)

    assert stored(out) == [f"{folder.as_uri()}/%BE%E1k.html"]


def test_a_crawl_does_not_read_its_own_corpus(rpavouk, tmp_path):
    (tmp_path / "a.html").write_text(page("a"))
    rpavouk("a.html", cwd=tmp_path)

    rpavouk(".", cwd=tmp_path)

    assert [path.name for path in tmp_path.glob("*.txt")] == ["cs.txt"]
    assert len(stored(tmp_path)) == 1
