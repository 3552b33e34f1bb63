"""Documents with the counts and hashes of their tagged text."""

import dataclasses
from collections.abc import Sequence
from itertools import compress, pairwise

from rpavouk.document import Document, Metadata
from rpavouk.tagged._fingerprints import count_units, count_words, fingerprints
from rpavouk.tagged.roles import roles_at


def make_document(
    metadata: Metadata,
    tagged: bytes,
    ratings: Sequence[float] | None = None,
    roles: str | None = None,
    *,
    with_fingerprints: bool = False,
) -> Document:
    sentences, tokens = count_units(tagged)
    metadata = dataclasses.replace(metadata, words=count_words(tagged))
    hashes = fingerprints(tagged) if with_fingerprints else None
    return Document(metadata, tagged, sentences, tokens, hashes, ratings, roles=roles)


def keep_paragraphs(document: Document, keep: Sequence[bool]) -> Document:
    """The document with only the paragraphs for which `keep` is true."""
    ends = (document.fingerprints or fingerprints(document.tagged)).ends
    tagged = b"".join([document.tagged[start:end] for start, end in compress(pairwise([0, *ends]), keep)])
    ratings = document.ratings and list(compress(document.ratings, keep))
    roles = document.roles and roles_at(document.roles, compress(range(len(keep)), keep))
    left = make_document(document.metadata, tagged, ratings, roles, with_fingerprints=True)
    return left._replace(
        has_headline=document.has_headline and keep[0],
        is_secondary=document.is_secondary,
        is_doubtful=document.is_doubtful,
        is_trimmed=True,
    )
