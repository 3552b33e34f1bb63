"""Telling text from binary data."""

HEAD_BYTES = 2048
_BINARY_STARTS = (
    *(b"%PDF-", b"%!PS", b"{\\rtf", b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"PK\x03\x04", b"\x1f\x8b"),
    *(b"\x7fELF", b"\xd0\xcf\x11\xe0", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"OggS\0"),
)
_TEXT_BYTES = bytes([7, 8, 9, 10, 11, 12, 13, 26, 27, *range(32, 256)])


def is_binary(data: bytes) -> bool:
    if data.startswith(_BINARY_STARTS):
        return True
    head = data[:HEAD_BYTES]
    if len(head.translate(None, _TEXT_BYTES)) <= len(head) // 40 + 1:
        return False
    # UTF-16 is full of control bytes, but not of control characters.
    for codec in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        text = "".join(head.decode(codec, "replace").split())
        if sum([not character.isprintable() or character == "\ufffd" for character in text]) <= len(text) // 100 + 1:
            return False
    return True
