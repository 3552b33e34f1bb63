"""Fit the weights that decide doubtful sentence ends, on treebanks' training parts.

python tools/fit_sentences.py SHARED      (needs `pip install scikit-learn`)
"""

import sys
from itertools import accumulate
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from rpavouk.segment import Segmenter, normalise
from rpavouk.segment.segmenter import SENTENCE_WEIGHTS
from rpavouk.segment.sentences._sentence_model import WEIGHTS

STEP = 1 / 16  # of the log odds, for each unit of a weight
FULL_SIZE = 1500  # sentences; a larger treebank's examples weigh less
LEFT_OUT = ("cs_cltt",)  # legal text, whose sentences run through numbered lists
# A false break without punctuation is the more jarring error, so true ones count for less. Thai has no others.
UNMARKED_WEIGHT, THAI_WEIGHT = 0.7, 2.5


def main(shared: Path) -> None:
    sys.path.insert(0, str(shared / "eval"))
    import segmentation

    segmenter = Segmenter(weights=bytes(WEIGHTS))
    rows, labels, weights = [], [], []
    for path in sorted((shared / "data/segmentation/train").glob("*.conllu.xz")):
        if path.name.startswith(LEFT_OUT):
            continue
        paragraphs = segmentation.load(path)
        weight = min(1, FULL_SIZE / sum(map(len, paragraphs))) ** 0.5
        unmarked = THAI_WEIGHT if path.name.startswith("th_") else UNMARKED_WEIGHT
        for paragraph in paragraphs:
            text = normalise(segmentation.text_of(paragraph))
            ends = set(accumulate(len(normalise(segmentation.text_of([s])).replace(" ", "")) for s in paragraph))
            for offset, after_stop, slots in segmenter.doubtful_gaps(text, path.name.partition("_")[0]):
                rows.append(slots)
                labels.append(is_end := offset - text.count(" ", 0, offset) in ends)
                weights.append(weight * (unmarked if is_end and not after_stop else 1))
    columns = np.concatenate(rows)
    matrix = csr_matrix((np.ones(len(columns)), columns, [0, *accumulate(map(len, rows))]), (len(rows), WEIGHTS))
    model = LogisticRegression(C=0.5, fit_intercept=False, solver="liblinear", dual=True, max_iter=300, random_state=0)
    fitted = model.fit(matrix, labels, weights).coef_[0]
    SENTENCE_WEIGHTS.write_bytes(np.clip(np.round(fitted / STEP), -127, 127).astype(np.int8).tobytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
