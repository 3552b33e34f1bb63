"""Fit the main-content trees, and cross-validate them by site.

    python tools/fit_content.py FOLDER [--cross-validate]      (needs `pip install scikit-learn`)

FOLDER holds the labelled pages, `data/pages/*.tar.xz`, and their reader and scorer, `eval/extraction.py`.
src/rpavouk/readers/html/data/CREDITS.md says where the pages come from.
"""

import argparse
import re
import sys
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from publicsuffixlist import PublicSuffixList
from sklearn.ensemble import HistGradientBoostingClassifier

from rpavouk.readers.html import content
from rpavouk.readers.html._features import FIRST_COUNT, Features
from rpavouk.readers.html._outline import Outline
from rpavouk.readers.html.definitions import DATA
from rpavouk.readers.html.parser import outline_of

DEPTH = 6
BINS = 48
TREES = (110, 110)
OUTER_FOLDS, INNER_FOLDS = 5, 2
KEEP_BIAS = 0.3  # added to the log odds: a lost paragraph of text costs a corpus more than a stray menu item


class Page(NamedTuple):
    collection: str
    site: int
    gold: dict[str, Any]
    outline: Outline
    features: Features
    labels: np.ndarray
    weights: np.ndarray


def load_pages(shared: Path, scorer: Any) -> list[Page]:
    pages, suffixes = [], PublicSuffixList()
    for archive in sorted((shared / "data/pages").glob("*.tar.xz")):
        for data, gold in zip(*scorer.load(archive), strict=True):
            outline = outline_of(scorer.decode(data), with_hints=True)
            host = re.split("[/#?:]", gold["url"].split("://", 1)[-1])[0].lower()  # some sets give no scheme
            site = zlib.crc32((suffixes.privatesuffix(host) or host).encode())
            label = label_by_text if "text" in gold else label_by_snippets
            labels, weights = label(outline.paragraphs, gold, scorer)
            pages.append(Page(archive.name.split(".")[0], site, gold, outline, Features(outline), labels, weights))
    return pages


def label_by_text(paragraphs: list[str], gold: dict[str, Any], scorer: Any) -> tuple[np.ndarray, np.ndarray]:
    """A paragraph is content if most of its words lie in five-word runs that the gold text has too."""
    wanted = scorer.WORD.findall(scorer.normal(gold["text"]))
    runs = {tuple(wanted[at : at + 5]) for at in range(len(wanted))}
    split = [scorer.WORD.findall(scorer.normal(paragraph)) for paragraph in paragraphs]
    words = [word for own in split for word in own]
    covered = np.zeros(len(words) + 1)
    for at in range(len(words)):
        if tuple(words[at : at + 5]) in runs:
            covered[at : at + 5] = 1
    sizes = np.array([len(own) for own in split], int)
    sums = np.concatenate([[0], np.cumsum(covered)])
    shares = (sums[np.cumsum(sizes)] - sums[np.cumsum(sizes) - sizes]) / np.maximum(sizes, 1)
    found = (sizes * (shares > 0.5)).sum()
    return shares > 0.5, (sizes + 2) * (sizes > 0) / (found + 100) * (found > 0.4 * len(wanted))


def label_by_snippets(paragraphs: list[str], gold: dict[str, Any], scorer: Any) -> tuple[np.ndarray, np.ndarray]:
    labels, weights = np.zeros(len(paragraphs), bool), np.zeros(len(paragraphs))
    texts = [scorer.normal(paragraph) for paragraph in paragraphs]
    for is_content, snippets in ((False, gold["without"]), (True, gold["with"])):
        for snippet in map(scorer.normal, snippets):
            found = [index for index, text in enumerate(texts) if snippet in text]
            if found and not (is_content and len(found) > 1):
                labels[found], weights[found] = is_content, 0.15 / len(found)
    return labels, weights


def fit_trees(pages: list[Page], stage: int) -> bytes:
    pages = [page for page in pages if page.weights.any()]
    columns = slice(None if stage else FIRST_COUNT)
    rows = np.concatenate([np.asarray(page.features.values)[page.weights > 0, columns] for page in pages])
    labels = np.concatenate([page.labels[page.weights > 0] for page in pages])
    weights = np.concatenate([page.weights[page.weights > 0] for page in pages])
    # Light rows are sampled, which is faster and changes little.
    floor = np.quantile(weights, 0.85)
    taken = np.random.default_rng(0).random(len(weights)) < weights / floor
    rows = rows[taken]
    # Binned here, because scikit-learn's own binning of weighted rows takes far longer than the fit.
    edges = [bin_edges(column) for column in rows.T]
    binned = np.column_stack([np.searchsorted(own, column) for own, column in zip(edges, rows.T, strict=True)])
    model = HistGradientBoostingClassifier(
        learning_rate=0.05 if stage else 0.1,
        max_iter=TREES[stage],
        max_depth=DEPTH,
        max_leaf_nodes=48,
        min_samples_leaf=60,
        l2_regularization=60,
        max_features=0.25,
        max_bins=BINS,
        early_stopping=False,
        random_state=0,
    ).fit(binned, labels[taken], np.maximum(weights, floor)[taken] / floor)
    return pack(model, edges, KEEP_BIAS * stage)


def bin_edges(column: np.ndarray) -> np.ndarray:
    """Half of the edges are among the distinct values, or a hint that few paragraphs have would get none."""
    steps = np.arange(BINS // 2 - 1) / (BINS // 2 - 1)
    return np.unique([np.quantile(values, steps, method="lower") for values in (column, np.unique(column))])


def pack(model: Any, edges: list[np.ndarray], bias: float) -> bytes:
    shape = (len(model._predictors), 2**DEPTH)
    columns, thresholds, leaves = np.zeros(shape, np.uint8), np.zeros(shape, "<f4"), np.zeros(shape, "<f4")
    for tree, (predictor,) in enumerate(model._predictors):
        pending = [(0, 1)]
        while pending:
            index, slot = pending.pop()
            node = predictor.nodes[index]
            if slot >= 2**DEPTH:
                leaves[tree, slot - 2**DEPTH] = node["value"]
                continue
            column = columns[tree, slot] = node["feature_idx"]
            thresholds[tree, slot] = edges[column][int(node["num_threshold"])]
            left, right = (index, index) if node["is_leaf"] else (node["left"], node["right"])
            pending += [(left, 2 * slot), (right, 2 * slot + 1)]
    leaves[0] += model._baseline_prediction.item() + bias
    return columns.tobytes() + thresholds.tobytes() + leaves.tobytes()


def fit(pages: list[Page]) -> tuple[bytes, bytes]:
    """The second trees learn from first ratings of unseen sites, which is what they will get."""
    for fold in range(INNER_FOLDS):
        held = [page.site // OUTER_FOLDS % INNER_FOLDS == fold for page in pages]
        trees = content.unpack(fit_trees([page for page, out in zip(pages, held, strict=True) if not out], 0))
        for page in (page for page, out in zip(pages, held, strict=True) if out):
            page.features.add_context(page.features.rate(*trees))
    return fit_trees(pages, 0), fit_trees(pages, 1)


def cross_validate(pages: list[Page], scorer: Any) -> None:
    results: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    for fold in range(OUTER_FOLDS):
        print(f"fold {fold + 1} of {OUTER_FOLDS}", file=sys.stderr)
        first, second = fit([page for page in pages if page.site % OUTER_FOLDS != fold])
        for page in (page for page in pages if page.site % OUTER_FOLDS == fold):
            ratings = content.rate(page.outline, (content.unpack(first), content.unpack(second)))
            rated = zip(page.outline.paragraphs, ratings, strict=True)
            kept = [text for text, rating in rated if rating >= content.KEPT]
            results.setdefault(page.collection, []).append(("\n".join(kept), page.gold))
    figures = {name: scorer.quality(pairs) for name, pairs in sorted(results.items())}
    print(*figures.items(), f"mean F1 {np.mean([each['f1'] for each in figures.values()]):.3f}", sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", metavar="FOLDER", type=Path, help="the folder with data/pages and eval/extraction.py")
    parser.add_argument("--cross-validate", action="store_true", help="only measure, on sites left out of the fit")
    arguments = parser.parse_args()
    sys.path.insert(0, str(arguments.shared / "eval"))
    import extraction

    pages = load_pages(arguments.shared, extraction)
    if arguments.cross_validate:
        cross_validate(pages, extraction)
    else:
        for name, trees in zip(("first", "second"), fit(pages), strict=True):
            (DATA / f"{name}.trees").write_bytes(trees)


if __name__ == "__main__":
    main()
