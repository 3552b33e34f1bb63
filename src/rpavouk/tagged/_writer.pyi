def write_paragraph(
    text: str,
    spans: bytes,
    paragraph_attribute: bytes = b"",
    sentence_attributes: list[bytes] | None = None,
    token_attributes: list[bytes] | None = None,
) -> bytes:
    """A paragraph's lines, from its <p>; nothing if it has no tokens. `spans` is the buffer of `Segmenter.spans`.

    An attribute, such as ` lang="cs"`, is written as it is. The two lists have one for each language run. A token gets
    that of its run, and a sentence the one that most of its words' characters have.
    """
