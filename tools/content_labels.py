"""The labelled pages that tools/fit_content.py learns from: a label and a weight for each shown paragraph."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from publicsuffixlist import PublicSuffixList

from rpavouk.readers.html.content.features import Features
from rpavouk.readers.html.parser import Outline, outline_of

WHOLE_SITES = "sites"  # the name of that collection

# From a page's gold text
SHINGLE = 5  # words
MIN_COVERED = 0.5  # a paragraph is content if shingles of the gold text cover more of its words
MIN_NEW = 0.2  # and if other paragraphs have left it this share of its shingles
MIN_FOUND = 0.4  # a page is used only if its content paragraphs have more of the gold text's words
PARAGRAPH_PRIOR = 4  # words added to a paragraph's weight, so that short ones count
PAGE_PRIOR = 100  # words added to a page's content, so that a page with little does not outweigh the rest
# From snippets
SNIPPET_WEIGHT = 0.15
# From whole sites
PAGES_PER_SITE = 8  # all the articles of a site weigh as much as this many single pages
SITE_PARAGRAPH_PRIOR = 10  # a corpus should have an article's short paragraphs too, and no tag line

# Each collection counts alike in the score, however many pages and labels it has.
COLLECTION_WEIGHTS = {"articles": 2, "snippets": 2, "daniel": 0.7}
BOILERPLATE_DAMPING = 0.3  # a page's boilerplate weighs its total to the power of 1 less this, if that total is over 1

Labels = tuple[np.ndarray, np.ndarray]


class Page(NamedTuple):
    collection: str
    site: int  # a hash of its registered domain
    gold: dict[str, Any]
    outline: Outline
    features: Features
    labels: np.ndarray  # for each shown paragraph, whether it is content
    weights: np.ndarray  # 0 where the label is not known


def single_pages(folder: Path, scorer: Any) -> Iterator[Page]:
    suffixes = PublicSuffixList()
    for archive in sorted(folder.glob("*.tar.xz")):
        for data, gold in zip(*scorer.load(archive), strict=True):
            outline, features, texts = read(scorer.decode(data))
            host = re.split("[/#?:]", gold["url"].split("://", 1)[-1])[0].lower()  # some sets give no scheme
            site = zlib.crc32((suffixes.privatesuffix(host) or host).encode())
            label = label_by_text if "text" in gold else label_by_snippets
            labels, weights = label(texts, gold, scorer)
            collection = archive.name.split(".")[0]
            weights[~labels] /= max(weights[~labels].sum(), 1) ** BOILERPLATE_DAMPING
            yield Page(
                collection, site, gold, outline, features, labels, weights * COLLECTION_WEIGHTS.get(collection, 1)
            )


def site_pages(sites: list[Any], scorer: Any) -> Iterator[Page]:
    """The articles of whole sites. Sites are numbered in turn, so that each fold gets its share of the few."""
    for number, site in enumerate(sites):
        articles = {path: gold for path, gold in site.gold.items() if gold["kind"] == "text"}
        for path, gold in articles.items():
            outline, features, texts = read(site.pages[path])
            labels, weights = label_by_paragraphs(texts, gold, scorer)
            weights *= PAGES_PER_SITE / len(articles)
            yield Page(WHOLE_SITES, number, gold | {"path": path}, outline, features, labels, weights)


def read(html: str) -> tuple[Outline, Features, list[str]]:
    outline = outline_of(html, with_hints=True)
    features = Features(outline)
    return outline, features, [outline.paragraphs[index] for index in features.shown]


def label_by_text(paragraphs: list[str], gold: dict[str, Any], scorer: Any) -> Labels:
    """Label as content the paragraphs that the gold text mostly covers, and weigh each by its words."""
    gold_words = scorer.WORD.findall(scorer.normal(gold["text"]))
    split = [scorer.WORD.findall(scorer.normal(paragraph)) for paragraph in paragraphs]
    sizes = np.array([len(words) for words in split], int)
    labels = count_covered(split, gold_words) > MIN_COVERED * sizes
    unlabel_copies(labels, split, gold_words)
    found = sizes[labels].sum()
    if found <= MIN_FOUND * len(gold_words):
        return labels, np.zeros(len(paragraphs))
    return labels, np.where(sizes > 0, (sizes + PARAGRAPH_PRIOR) / (found + PAGE_PRIOR), 0)


def count_covered(paragraphs: list[list[str]], gold_words: list[str]) -> np.ndarray:
    """How many words of each paragraph lie in a shingle of the gold text. A shingle may span paragraphs."""
    shingles = {tuple(gold_words[at : at + SHINGLE]) for at in range(len(gold_words))}
    words = [word for paragraph in paragraphs for word in paragraph]
    owners = np.array([index for index, paragraph in enumerate(paragraphs) for _ in paragraph], int)
    covered = np.zeros(len(words), bool)
    for at in range(len(words)):
        if tuple(words[at : at + SHINGLE]) in shingles:
            covered[at : at + SHINGLE] = True
    return np.bincount(owners[covered], minlength=len(paragraphs))


def unlabel_copies(labels: np.ndarray, paragraphs: list[list[str]], gold_words: list[str]) -> None:
    """Where a page repeats gold text, as in a teaser or a quoted post, only the copy amid most content is content."""
    left = Counter(tuple(gold_words[at : at + SHINGLE]) for at in range(len(gold_words)))
    content = np.array([len(words) for words in paragraphs]) * labels
    around = [content[max(index - 4, 0) : index + 5].sum() for index in range(len(paragraphs))]
    for index in sorted(np.flatnonzero(labels), key=lambda index: -around[index]):
        words = paragraphs[index]
        own = Counter(tuple(words[at : at + SHINGLE]) for at in range(len(words) - SHINGLE + 1))
        if own and sum(min(count, left[shingle]) for shingle, count in own.items()) < MIN_NEW * own.total():
            labels[index] = False
        else:
            left.subtract({shingle: min(count, left[shingle]) for shingle, count in own.items()})


def label_by_snippets(paragraphs: list[str], gold: dict[str, Any], scorer: Any) -> Labels:
    """Label the paragraphs that hold a snippet. A wanted snippet that several hold says nothing of any of them."""
    labels, weights = np.zeros(len(paragraphs), bool), np.zeros(len(paragraphs))
    texts = [scorer.normal(paragraph) for paragraph in paragraphs]
    for is_content, snippets in ((False, gold["without"]), (True, gold["with"])):
        for snippet in map(scorer.normal, snippets):
            found = [index for index, text in enumerate(texts) if snippet in text]
            if found and not (is_content and len(found) > 1):
                labels[found], weights[found] = is_content, SNIPPET_WEIGHT / len(found)
    return labels, weights


def label_by_paragraphs(paragraphs: list[str], gold: dict[str, Any], scorer: Any) -> Labels:
    """Label by a list of paragraphs. Neutral text has no label, nor has text that the page gives more often."""
    split = [scorer.words(paragraph) for paragraph in paragraphs]
    sizes = np.array([len(words) for words in split], int)

    def matched(texts: list[str]) -> np.ndarray:
        wanted = [scorer.words(text) for text in texts]
        split_otherwise = [word for words in wanted if words not in split for word in words]
        is_covered = count_covered(split, split_otherwise) > MIN_COVERED * sizes
        return is_covered | np.array([words in wanted for words in split], bool)

    texts = [gold["headline"], *gold["paragraphs"]]
    labels, surplus = matched(texts), Counter(split) - Counter(map(scorer.words, texts))
    is_ambiguous = np.array([split.count(words) > 1 and words in surplus for words in split], bool)
    is_known = (sizes > 0) & np.where(labels, ~is_ambiguous, ~matched(gold["neutral"]))
    return labels, np.where(is_known, (sizes + SITE_PARAGRAPH_PRIOR) / (sizes[labels].sum() + PAGE_PRIOR), 0)
