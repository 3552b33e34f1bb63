"""Vertical text in two dialects: CWB decodes entities, and Manatee (Sketch Engine, NoSketch Engine) does not."""

import html
from collections.abc import Iterable
from typing import BinaryIO

from rpavouk.document import StoredDocument
from rpavouk.export import _render
from rpavouk.export.fields import described

CWB_MAX_BYTES = 4095
# Manatee shows these entities as they are, but the bare characters would end the value or the tag.
_MANATEE_ATTRIBUTE = str.maketrans({'"': "&quot;", "<": "&lt;", ">": "&gt;"})


def paragraphs(tagged: bytes) -> bytes:
    """Sketch Engine's dialect, without the <doc> tags."""
    return _render.vertical(tagged, False)


def write_manatee(documents: Iterable[StoredDocument], file: BinaryIO) -> None:
    for document in documents:
        fields = {name: value.translate(_MANATEE_ATTRIBUTE) for name, value in described(document).items()}
        file.writelines([_start_tag(fields), paragraphs(document.tagged), b"</doc>\n"])


def write_cwb(documents: Iterable[StoredDocument], file: BinaryIO) -> None:
    for document in documents:
        fields = {name: _cwb_attribute(value) for name, value in described(document).items()}
        file.writelines([_start_tag(fields), _render.vertical(document.tagged, True, CWB_MAX_BYTES), b"</doc>\n"])


def _cwb_attribute(value: str) -> str:
    value = value.encode()[:CWB_MAX_BYTES].decode(errors="ignore")
    return html.escape(value, quote=False).replace('"', "&quot;")


def _start_tag(fields: dict[str, str]) -> bytes:
    attributes = "".join([f' {name}="{value}"' for name, value in fields.items()])
    return f"<doc{attributes}>\n".encode()
