from rpavouk.export.drafts import replacing


def test_someones_text_is_set_aside_and_an_earlier_export_is_not(tmp_path):
    (tmp_path / "cs.txt").write_text("my notes")
    said = []

    for content in (b"one\n", b"one\ntwo\n"):
        with replacing(tmp_path / "cs.txt", said.append) as file:
            file.write(content)

    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"cs.txt": "one\ntwo\n", "cs.txt.~1~": "my notes"}
    assert len(said) == 1
