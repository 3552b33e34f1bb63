"""Documents that are plainly not running text."""

from rpavouk.document import Document, Fate, Fingerprints
from rpavouk.steps.step import Reasons, SeenText


def find_low_quality(document: Document, fingerprints: Fingerprints, _: SeenText) -> Reasons:
    from rpavouk.quality import PLAINLY_BAD  # it brings the whole scorer, which the coordinator does not need otherwise

    quality = document.metadata.quality
    return [Fate.LOW_QUALITY.value] * len(fingerprints.sizes) if quality is not None and quality < PLAINLY_BAD else ()
