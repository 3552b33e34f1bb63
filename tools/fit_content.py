"""Fit the main-content trees, or cross-validate them by site.

    python tools/fit_content.py FOLDER [--cross-validate | --output DIR]      (needs `pip install scikit-learn`)

FOLDER holds the labelled pages, `data/pages/*.tar.xz`, and their reader and scorer, `eval/extraction.py`.
src/rpavouk/readers/html/data/CREDITS.md says where the pages come from.
"""

import argparse
import re
import sys
import zlib
from array import array
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from publicsuffixlist import PublicSuffixList
from sklearn.ensemble import HistGradientBoostingClassifier

from rpavouk.readers import KEPT
from rpavouk.readers.html import content
from rpavouk.readers.html.definitions import DATA
from rpavouk.readers.html.features import Features
from rpavouk.readers.html.parser import Outline, outline_of
from rpavouk.readers.html.trees import DEPTH, SLOTS, Schema, Trees

OUTER_FOLDS = 5  # of the cross-validation
INNER_FOLDS = 2  # of the first ratings that the second trees learn from
TREE_COUNT = 110
BINS = 48
LIGHT_QUANTILE = 0.85  # lighter rows are sampled, which is faster and changes little

# Labels and weights from a page's gold text
SHINGLE = 5  # words
MIN_COVERED = 0.5  # a paragraph is content if shingles of the gold text cover more of its words
MIN_FOUND = 0.4  # a page is used only if its content paragraphs have more of the gold text's words
PARAGRAPH_PRIOR = 2  # words added to a paragraph's weight, so that short ones count
PAGE_PRIOR = 100  # words added to a page's content, so that a page with little does not outweigh the rest
# From snippets
SNIPPET_WEIGHT = 0.15


class Stage(NamedTuple):
    schema: Schema
    learning_rate: float
    bias: float  # added to the log odds


FIRST = Stage(content.FIRST_SCHEMA, learning_rate=0.1, bias=0.0)
# A lost paragraph of text costs a corpus more than a stray menu item, hence the bias.
SECOND = Stage(content.SECOND_SCHEMA, learning_rate=0.05, bias=0.3)


class Page(NamedTuple):
    collection: str
    site: int  # a hash of its registered domain
    gold: dict[str, Any]
    outline: Outline
    features: Features
    labels: np.ndarray  # for each paragraph, whether it is content
    weights: np.ndarray  # 0 where the label is not known

    @property
    def outer_fold(self) -> int:
        return self.site % OUTER_FOLDS

    @property
    def inner_fold(self) -> int:
        return self.site // OUTER_FOLDS % INNER_FOLDS


def load_pages(folder: Path, scorer: Any) -> list[Page]:
    pages, suffixes = [], PublicSuffixList()
    for archive in sorted((folder / "data/pages").glob("*.tar.xz")):
        collection = archive.name.split(".")[0]
        for data, gold in zip(*scorer.load(archive), strict=True):
            outline = outline_of(scorer.decode(data), with_hints=True)
            host = re.split("[/#?:]", gold["url"].split("://", 1)[-1])[0].lower()  # some sets give no scheme
            site = zlib.crc32((suffixes.privatesuffix(host) or host).encode())
            label = label_by_text if "text" in gold else label_by_snippets
            labels, weights = label(outline.paragraphs, gold, scorer)
            features = Features(outline)
            pages.append(
                Page(collection, site, gold, outline, features, labels[features.shown], weights[features.shown])
            )
    return pages


def label_by_text(paragraphs: list[str], gold: dict[str, Any], scorer: Any) -> tuple[np.ndarray, np.ndarray]:
    """Label as content the paragraphs that the gold text mostly covers, and weigh each by its words."""
    gold_words = scorer.WORD.findall(scorer.normal(gold["text"]))
    split = [scorer.WORD.findall(scorer.normal(paragraph)) for paragraph in paragraphs]
    sizes = np.array([len(words) for words in split], int)
    labels = count_covered(split, gold_words) > MIN_COVERED * sizes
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


def label_by_snippets(paragraphs: list[str], gold: dict[str, Any], scorer: Any) -> tuple[np.ndarray, np.ndarray]:
    """Label the paragraphs that hold a snippet. A wanted snippet that several hold says nothing of any of them."""
    labels, weights = np.zeros(len(paragraphs), bool), np.zeros(len(paragraphs))
    texts = [scorer.normal(paragraph) for paragraph in paragraphs]
    for is_content, snippets in ((False, gold["without"]), (True, gold["with"])):
        for snippet in map(scorer.normal, snippets):
            found = [index for index, text in enumerate(texts) if snippet in text]
            if found and not (is_content and len(found) > 1):
                labels[found], weights[found] = is_content, SNIPPET_WEIGHT / len(found)
    return labels, weights


def training_rows(pages: list[Page], width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The features, labels and weights of a sample of the labelled paragraphs."""
    pages = [page for page in pages if page.weights.any()]
    rows = np.concatenate([np.asarray(page.features.values)[page.weights > 0, :width] for page in pages])
    labels = np.concatenate([page.labels[page.weights > 0] for page in pages])
    weights = np.concatenate([page.weights[page.weights > 0] for page in pages])
    floor = np.quantile(weights, LIGHT_QUANTILE)
    taken = np.random.default_rng(0).random(len(weights)) < weights / floor
    return rows[taken], labels[taken], np.maximum(weights[taken], floor) / floor


def fit_trees(pages: list[Page], stage: Stage) -> Trees:
    rows, labels, weights = training_rows(pages, len(stage.schema.features))
    # Binned here, because scikit-learn's own binning of weighted rows takes far longer than the fit.
    edges = [bin_edges(column) for column in rows.T]
    binned = np.column_stack([np.searchsorted(own, column) for own, column in zip(edges, rows.T, strict=True)])
    classifier = HistGradientBoostingClassifier(
        learning_rate=stage.learning_rate,
        max_iter=TREE_COUNT,
        max_depth=DEPTH,
        max_leaf_nodes=48,
        min_samples_leaf=60,
        l2_regularization=60,
        max_features=0.25,
        max_bins=BINS,
        early_stopping=False,
        random_state=0,
    )
    return as_trees(classifier.fit(binned, labels, weights), edges, stage)


def bin_edges(column: np.ndarray) -> np.ndarray:
    """Quantiles of the values and of the distinct values. Without the latter, a rare hint would get no edge."""
    steps = np.arange(BINS // 2 - 1) / (BINS // 2 - 1)
    return np.unique([np.quantile(values, steps, method="lower") for values in (column, np.unique(column))])


def as_trees(classifier: Any, edges: list[np.ndarray], stage: Stage) -> Trees:
    """Lay scikit-learn's trees out as complete ones. An early leaf is repeated down to the full depth."""
    shape = (len(classifier._predictors), SLOTS)
    columns, thresholds, leaves = np.zeros(shape, np.uint8), np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    for tree, (predictor,) in enumerate(classifier._predictors):
        pending = [(0, 1)]  # scikit-learn's number of a node, and ours
        while pending:
            index, slot = pending.pop()
            node = predictor.nodes[index]
            if slot >= SLOTS:
                leaves[tree, slot - SLOTS] = node["value"]
                continue
            column = columns[tree, slot] = node["feature_idx"]
            thresholds[tree, slot] = edges[column][int(node["num_threshold"])]
            left, right = (index, index) if node["is_leaf"] else (node["left"], node["right"])
            pending += [(left, 2 * slot), (right, 2 * slot + 1)]
    leaves[0] += classifier._baseline_prediction.item() + stage.bias
    return Trees(stage.schema, columns.tobytes(), array("f", thresholds.tobytes()), array("f", leaves.tobytes()))


def fit(pages: list[Page]) -> content.Model:
    """Fit both sets of trees. The second learn from first ratings of unseen sites, which is what they will get."""
    for fold in range(INNER_FOLDS):
        trees = fit_trees([page for page in pages if page.inner_fold != fold], FIRST)
        for page in pages:
            if page.inner_fold == fold and page.features.shown:
                page.features.add_context(trees.predict(page.features.values))
    return content.Model(fit_trees(pages, FIRST), fit_trees(pages, SECOND))


def main_text(page: Page, model: content.Model) -> str:
    rated = zip(page.outline.paragraphs, content.rate(page.outline, model), strict=True)
    return "\n".join(text for text, rating in rated if rating >= KEPT)


def cross_validate(pages: list[Page], scorer: Any) -> None:
    results: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    for fold in range(OUTER_FOLDS):
        print(f"fold {fold + 1} of {OUTER_FOLDS}", file=sys.stderr)
        model = fit([page for page in pages if page.outer_fold != fold])
        for page in pages:
            if page.outer_fold == fold:
                results.setdefault(page.collection, []).append((main_text(page, model), page.gold))
    figures = {name: scorer.quality(pairs) for name, pairs in sorted(results.items())}
    print(*figures.items(), sep="\n")
    print(f"mean F1 {np.mean([each['f1'] for each in figures.values()]):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the folder with data/pages and eval/extraction.py")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--cross-validate", action="store_true", help="only measure, on sites left out of the fit")
    action.add_argument("--output", metavar="DIR", type=Path, default=DATA, help="write the trees to this folder")
    arguments = parser.parse_args()
    sys.path.insert(0, str(arguments.folder / "eval"))
    import extraction

    pages = load_pages(arguments.folder, extraction)
    if arguments.cross_validate:
        cross_validate(pages, extraction)
    else:
        content.save_model(fit(pages), arguments.output)


if __name__ == "__main__":
    main()
