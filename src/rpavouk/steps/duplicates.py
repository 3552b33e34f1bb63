"""Near-duplicate documents, and paragraphs that stand anywhere earlier in the corpus."""

import re
import struct
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from rpavouk.addresses import hash64
from rpavouk.document import Document, Fingerprints, ParagraphRole
from rpavouk.steps.step import Reasons, SeenText

_ROW = re.compile(f"{ParagraphRole.FIRST_CELL}{ParagraphRole.CELL}+")

SHORT_PARAGRAPH = 50  # characters; shorter ones, such as "Yes, he said.", recur by chance
MAX_SHORT_RUN = 3  # more repeated short paragraphs in a row are a menu
BAND_BYTES = 8  # 16 bands of 4 values find a pair with similarity 0.75 at a probability of 0.998
NEAR_SIMILARITY = 0.7
FRESH_CHARACTERS = 200  # so much wholly new text makes a document more than a copy, however large its template


def find_near_duplicate(_: Document, fingerprints: Fingerprints, seen: SeenText) -> Reasons:
    return ["near-duplicate"] * len(fingerprints.hashes) if _is_near_duplicate(fingerprints, seen) else ()


def find_duplicates(document: Document, fingerprints: Fingerprints, seen: SeenText) -> Reasons:
    if reasons := find_near_duplicate(document, fingerprints, seen):
        return reasons
    known = seen.add_paragraphs(fingerprints.hashes)
    new = []
    for value in fingerprints.hashes:
        new.append(value not in known)
        known.add(value)
    if document.has_headline and len(new) > 1:  # it stays as long as any of its text does
        new[0] = any(new[1:])
    keep = spare_rows(spare_short_phrases(new, fingerprints.sizes), document.roles, fingerprints.sizes)
    return [None if each else "repeated" for each in keep]


def _is_near_duplicate(fingerprints: Fingerprints, seen: SeenText) -> bool:
    """If it is none, it is remembered."""
    if not (signature := fingerprints.signature):
        return False
    bands = band_hashes(signature)
    if seen.has_original(bands, partial(_is_copy, fingerprints)):
        return True
    seen.add_signature(bands, signature, struct.pack(f"<{len(fingerprints.samples)}I", *fingerprints.samples))
    return False


def band_hashes(signature: bytes) -> list[int]:
    return [hash64(signature[at : at + BAND_BYTES]) for at in range(0, len(signature), BAND_BYTES)]


def _is_copy(fingerprints: Fingerprints, signature: bytes, samples: bytes) -> bool:
    ours, theirs = memoryview(fingerprints.signature).cast("H"), memoryview(signature).cast("H")
    if sum(a == b for a, b in zip(ours, theirs, strict=True)) < NEAR_SIMILARITY * len(ours):
        return False
    known = set(struct.unpack(f"<{len(samples) // 2}H", samples))
    paragraphs = zip(fingerprints.samples, fingerprints.sizes, strict=True)
    fresh = sum(size for pair, size in paragraphs if pair >> 16 not in known and pair & 0xFFFF not in known)
    return fresh < FRESH_CHARACTERS


def spare_short_phrases(new: Sequence[bool], sizes: Sequence[int]) -> list[bool]:
    """Keep the new paragraphs, and a few short repeated ones where new text stands on both sides of them."""
    keep: list[bool] = []
    for is_new, group in groupby(zip(new, sizes, strict=True), key=lambda pair: pair[0]):
        run = [size for _, size in group]
        inside = 0 < len(keep) < len(new) - len(run)
        keep += [is_new or (inside and len(run) <= MAX_SHORT_RUN and max(run) < SHORT_PARAGRAPH)] * len(run)
    return keep


def spare_rows(keep: list[bool], roles: str | None, sizes: Sequence[int]) -> list[bool]:
    """Keep a table's short cells, such as "yes", as long as another cell of their row stays."""
    for row in _ROW.finditer(roles or ""):
        cells = range(*row.span())
        if any(keep[at] for at in cells):
            keep[cells.start : cells.stop] = [keep[at] or sizes[at] < SHORT_PARAGRAPH for at in cells]
    return keep
