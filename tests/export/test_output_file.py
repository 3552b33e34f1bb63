from rpavouk.export.output_file import replacing


def test_someones_text_is_set_aside_and_an_earlier_export_is_not(tmp_path, caplog):
    (tmp_path / "cs.txt").write_text("my notes")

    for content in (b"one\n", b"one\ntwo\n"):
        with replacing(tmp_path / "cs.txt") as file:
            file.write(content)

    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"cs.txt": "one\ntwo\n", "cs.txt.~1~": "my notes"}
    assert caplog.messages == [f"{tmp_path / 'cs.txt'} held other text, which is now in cs.txt.~1~."]
