"""Addresses that show by their look that they lead to no page of text."""

import re
from collections.abc import Iterable

from rpavouk.document import Fate

SKIPPED_EXTENSIONS = """
    pdf ps eps dvi djvu epub mobi rtf doc docx xls xlsx ppt pptx pps odt ods odp
    jpg jpeg gif png bmp ico svg webp avif heic tif tiff psd
    m4a m4v wav ogg ogv opus flac aac wma avi mov wmv mkv webm flv swf mid
    zip tar tgz gz bz2 xz zst 7z rar arj cab iso dmg exe msi dll deb rpm apk jar bin torrent
    css js mjs wasm woff woff2 ttf otf eot
"""
_MPEG = re.compile(r"mp\w{0,3}", re.I)


class NonPages:
    def __init__(self, more_extensions: Iterable[str]) -> None:
        self._extensions = {*SKIPPED_EXTENSIONS.split(), *(e.lower().rpartition(".")[2] for e in more_extensions)}

    def refusal(self, url: str, path: str) -> Fate | None:
        _, dot, extension = path.rpartition("/")[2].partition(";")[0].rpartition(".")
        return Fate.EXTENSION if dot and (extension.lower() in self._extensions or _MPEG.fullmatch(extension)) else None
