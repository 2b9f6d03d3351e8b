"""The 8 x 8 digits that ship inside scikit-learn."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import load_digits


def read(paths: Sequence[Path]) -> tuple[Any, Any]:
    pixels, labels = load_digits(return_X_y=True)
    return (pixels / 16).astype(np.float32), labels
