"""Home, tag and archive pages, whose text belongs to the pages that they link to."""

from rpavouk.document import Document, Fate, Fingerprints
from rpavouk.steps.boilerplate import hashes_on_site
from rpavouk.steps.step import Draft, Reasons, SeenText

BORROWED = 0.4  # of a doubtful page's text; the articles of the rest may be out of reach


def drop_listings(draft: Draft) -> Draft:
    from rpavouk.steps.listings.verdict import judge  # every command loads the table of steps, and few need this

    verdict = judge(draft.page, draft.metadata.url)
    if verdict.reason:
        return draft.refuse(Fate.LISTING, verdict.reason)
    draft = draft.drop(["teaser" if position in verdict.teasers else None for position in draft.positions])
    return draft._replace(doubt=verdict.doubt)


def find_borrowed_text(document: Document, fingerprints: Fingerprints, seen: SeenText) -> Reasons:
    """A doubtful page is compared last. It is a listing if much of its text has turned up on the site's articles."""
    hashes = hashes_on_site(document.metadata.url, fingerprints.hashes)
    if not document.is_doubtful:
        seen.note_page(hashes)
        return ()
    pages = seen.pages_with(hashes)
    borrowed = sum([size for value, size in zip(hashes, fingerprints.sizes, strict=True) if value in pages])
    return [Fate.LISTING.value] * len(hashes) if borrowed >= BORROWED * sum(fingerprints.sizes) else ()
