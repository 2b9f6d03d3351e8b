"""MNIST's IDX files."""

import gzip
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np


def read(paths: Sequence[Path]) -> tuple[Any, Any]:
    """`paths` alternates images and labels. Pixels are scaled to 0..1."""
    images = np.concatenate([_array(path) for path in paths[0::2]])
    labels = np.concatenate([_array(path) for path in paths[1::2]])
    return images.reshape(len(images), -1) / np.float32(255), labels


def _array(path: Path) -> Any:
    content = gzip.decompress(path.read_bytes())
    n_axes = content[3]
    shape = np.frombuffer(content, ">u4", count=n_axes, offset=4)
    return np.frombuffer(content, np.uint8, offset=4 + 4 * n_axes).reshape(shape)
