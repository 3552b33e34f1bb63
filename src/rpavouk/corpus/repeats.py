"""Text that was seen before: a site's template, near-duplicate documents and repeated paragraphs."""

import json
import sqlite3
import struct
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rpavouk.addresses import hash64
from rpavouk.document import Part, Prints
from rpavouk.pipeline.parts import keep_paragraphs

SHORT_PARAGRAPH = 50  # characters; shorter ones, such as "Yes, he said.", recur by chance
MAX_SHORT_RUN = 3  # more repeated short paragraphs in a row are a menu
SURE_CONTENT = 0.9
TEMPLATE_PAGES_IF_DOUBTFUL, TEMPLATE_PAGES_IF_SURE = 2, 30
BAND_BYTES = 8  # 16 bands of 4 values find a pair with similarity 0.75 at a probability of 0.998
NEAR_SIMILARITY = 0.7
FRESH_CHARACTERS = 200  # so much wholly new text makes a document more than a copy, however large its template


class Repeats:
    """Each method returns what is left of a part and counts the dropped paragraphs in `dropped`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def without_template(self, part: Part, host: str, dropped: Counter[str]) -> Part:
        if not part.prints or not part.content:
            return part
        salt = hash64(host)
        hashes = [value ^ salt for value in part.prints.hashes]
        query = "SELECT hash, pages FROM json_each(?) CROSS JOIN templates ON hash = value"
        pages = dict(self._db.execute(query, (json.dumps(hashes),)))
        self._db.execute(
            "INSERT INTO templates SELECT value, 1 FROM json_each(?) WHERE true "
            "ON CONFLICT DO UPDATE SET pages = pages + 1",
            (json.dumps(list(set(hashes))),),
        )
        keep = [
            pages.get(value, 0) < (TEMPLATE_PAGES_IF_SURE if rating >= SURE_CONTENT else TEMPLATE_PAGES_IF_DOUBTFUL)
            for value, rating in zip(hashes, part.content, strict=True)
        ]
        return _keep(part, part.prints, keep, dropped, "template")

    def without_repeats(self, part: Part, dropped: Counter[str]) -> Part:
        if not (prints := part.prints) or not prints.hashes:
            return part
        if self._is_near_duplicate(prints):
            return _keep(part, prints, [False] * len(prints.hashes), dropped, "near-duplicate")
        listed = json.dumps(prints.hashes)
        seen = {
            row[0]
            for row in self._db.execute(
                "SELECT hash FROM json_each(?) CROSS JOIN paragraphs ON hash = value", (listed,)
            )
        }
        self._db.execute("INSERT OR IGNORE INTO paragraphs SELECT value FROM json_each(?)", (listed,))
        new = []
        for value in prints.hashes:
            new.append(value not in seen)
            seen.add(value)
        return _keep(part, prints, spare_short_phrases(new, prints.sizes), dropped, "repeated")

    def _is_near_duplicate(self, prints: Prints) -> bool:
        """If it is none, it is remembered."""
        if not (signature := prints.signature):
            return False
        bands = json.dumps([hash64(signature[at : at + BAND_BYTES]) for at in range(0, len(signature), BAND_BYTES)])
        candidates = self._db.execute(
            "SELECT minhash, samples FROM signatures WHERE id IN "
            "(SELECT signature FROM json_each(?) CROSS JOIN bands ON hash = value)",
            (bands,),
        )
        if any(_is_copy(prints, minhash, samples) for minhash, samples in candidates.fetchall()):
            return True
        samples = struct.pack(f"<{len(prints.samples)}I", *prints.samples)
        row = self._db.execute("INSERT INTO signatures VALUES (NULL, ?, ?)", (signature, samples))
        self._db.execute("INSERT OR REPLACE INTO bands SELECT value, ? FROM json_each(?)", (row.lastrowid, bands))
        return False


def _is_copy(prints: Prints, minhash: bytes, samples: bytes) -> bool:
    ours, theirs = memoryview(prints.signature).cast("H"), memoryview(minhash).cast("H")
    if sum(a == b for a, b in zip(ours, theirs, strict=True)) < NEAR_SIMILARITY * len(ours):
        return False
    known = set(struct.unpack(f"<{len(samples) // 2}H", samples))
    pairs = zip(prints.samples, prints.sizes, strict=True)
    return (
        sum(size for pair, size in pairs if pair >> 16 not in known and pair & 0xFFFF not in known) < FRESH_CHARACTERS
    )


def spare_short_phrases(new: Sequence[bool], sizes: Sequence[int]) -> list[bool]:
    """Keep the new paragraphs, and a few short repeated ones where new text stands on both sides of them."""
    keep: list[bool] = []
    for is_new, group in groupby(zip(new, sizes, strict=True), key=lambda pair: pair[0]):
        run = [size for _, size in group]
        inside = 0 < len(keep) < len(new) - len(run)
        keep += [is_new or (inside and len(run) <= MAX_SHORT_RUN and max(run) < SHORT_PARAGRAPH)] * len(run)
    return keep


def _keep(part: Part, prints: Prints, keep: list[bool], dropped: Counter[str], reason: str) -> Part:
    if all(keep):
        return part
    dropped[reason] += keep.count(False)
    return keep_paragraphs(part, prints.ends, keep)
