import os
from array import array

import numpy as np
import pytest

from rpavouk.readers.html._trees import DEPTH, predict


@pytest.mark.skipif(not os.environ.get("RPAVOUK_CHECKED"), reason="only `make test-checked` has bounds checks")
def test_the_checked_run_has_loaded_the_checked_kernels():
    row_without_columns = np.zeros((1, 0), np.float32)
    slots = 2**DEPTH  # of one tree

    with pytest.raises(IndexError):
        predict(row_without_columns, bytes(slots), array("f", [0] * slots), array("f", [0] * slots))
