"""The two models whose mean log odds are the quality score. Both are stored as trees.

Boosted trees tell the plainly bad. A linear model is steadier in languages that it has not seen.
"""

from array import array

import numpy as np
from fit_content import Stage, as_trees, bin_edges
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from rpavouk.quality.features import SCHEMA
from rpavouk.readers.html.trees import DEPTH, SLOTS, Trees

STAGE = Stage(SCHEMA, learning_rate=0.14, bias=0.0)
IS_LENGTH = np.array([name.endswith("length") for name in SCHEMA.features])
LENGTH_PRIOR = 50  # characters
MAX_DEVIATIONS = 5


def boosted(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Trees:
    edges = [bin_edges(column) for column in rows.T]
    binned = np.column_stack([np.searchsorted(own, column) for own, column in zip(edges, rows.T, strict=True)])
    classifier = HistGradientBoostingClassifier(
        learning_rate=STAGE.learning_rate,
        max_iter=80,
        max_depth=DEPTH,
        min_samples_leaf=40,
        l2_regularization=2,
        max_features=0.12,
        early_stopping=False,
        random_state=0,
    )
    return as_trees(classifier.fit(binned, labels, weights), edges, STAGE)


def linear(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Trees:
    """Logistic regression, as one tree for each feature, whose leaves are the steps of that feature's term."""
    mean = np.average(compressed(rows), axis=0, weights=weights)
    deviation = np.average((compressed(rows) - mean) ** 2, axis=0, weights=weights) ** 0.5 + 1e-9

    def standardised(values: np.ndarray) -> np.ndarray:
        return ((compressed(values) - mean) / deviation).clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)

    model = LogisticRegression(C=0.05).fit(standardised(rows), labels, weights)
    steps = np.column_stack([np.quantile(np.unique(column), np.linspace(0, 0.99, SLOTS)) for column in rows.T])
    leaves = standardised(steps) * model.coef_ + model.intercept_ / len(mean)
    # A node parts its leaves in the middle. Slot 0 is not used.
    middles = [1] + [(2 * node + 1) * SLOTS // 2 ** (level + 1) for level in range(DEPTH) for node in range(2**level)]
    thresholds = np.array([(steps[middle - 1] + steps[middle]) / 2 for middle in middles])
    columns = bytes(column for column in range(len(mean)) for _ in range(SLOTS))
    return Trees(SCHEMA, columns, array("f", thresholds.T.ravel()), array("f", leaves.T.ravel()))


def compressed(rows: np.ndarray) -> np.ndarray:
    return np.where(IS_LENGTH, np.log(rows + LENGTH_PRIOR), np.sqrt(rows))


def mean_of(first: Trees, second: Trees, share: float) -> Trees:
    """`share` is the weight of the first."""
    leaves = array("f", [leaf * share for leaf in first.leaves] + [leaf * (1 - share) for leaf in second.leaves])
    return Trees(SCHEMA, first.columns + second.columns, first.thresholds + second.thresholds, leaves)
