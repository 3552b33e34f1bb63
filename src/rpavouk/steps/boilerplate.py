"""Text that is not a page's main content, told by the content model or by its recurring on the site."""

from rpavouk import addresses
from rpavouk.document import Document, Fingerprints
from rpavouk.readers import KEPT
from rpavouk.steps.step import Draft, Reasons, SeenText

SURE_CONTENT = 0.9  # a rating
# A paragraph is the site's template once so many earlier pages have had it.
TEMPLATE_PAGES_IF_DOUBTFUL, TEMPLATE_PAGES_IF_SURE = 2, 30


def drop_boilerplate(draft: Draft) -> Draft:
    if (ratings := draft.page.ratings) is None:
        return draft
    return draft.drop(["boilerplate" if ratings[position] < KEPT else None for position in draft.positions])


def find_template(document: Document, fingerprints: Fingerprints, seen: SeenText) -> Reasons:
    if not document.ratings:  # it comes from a cluster's shard, which has done this
        return ()
    hashes = hashes_on_site(document.metadata.url, fingerprints.hashes)
    pages = seen.count_pages(hashes)
    limits = [
        TEMPLATE_PAGES_IF_SURE if each >= SURE_CONTENT else TEMPLATE_PAGES_IF_DOUBTFUL for each in document.ratings
    ]
    return ["template" if pages.get(value, 0) >= limit else None for value, limit in zip(hashes, limits, strict=True)]


def hashes_on_site(url: str, hashes: list[int]) -> list[int]:
    salt = addresses.hash64(addresses.hostname(url))
    return [value ^ salt for value in hashes]
