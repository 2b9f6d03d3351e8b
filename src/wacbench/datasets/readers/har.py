"""UCI's Human Activity Recognition archive."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wacbench.datasets.checksums import opened_zip


def read(paths: Sequence[Path]) -> tuple[Any, Any]:
    with opened_zip(paths[0]) as archive:

        def pooled(table: str, dtype: type) -> Any:
            names = [f"UCI HAR Dataset/{split}/{table}_{split}.txt" for split in ("train", "test")]
            return np.concatenate([np.loadtxt(io.BytesIO(archive.read(n)), dtype) for n in names])

        return pooled("X", np.float32), pooled("y", np.int64) - 1
