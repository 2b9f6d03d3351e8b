"""Which class each decoded centroid shows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.experiments.shared.scoring import matched_classes
from wacbench.storage import Arrays


def score(labels: NDArray[Any], arrays: Arrays) -> dict[str, Any]:
    """`nearest` has the rows that are nearest to each centroid."""
    return {
        "matched": matched_classes(labels, arrays["clusters"]).tolist(),
        "shown": [int(np.bincount(labels[rows]).argmax()) for rows in arrays["nearest"]],
    }
