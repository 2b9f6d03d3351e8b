"""A zip archive of colour images, with a folder for each class."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from PIL import Image

from wacbench.datasets.checksums import files_under, opened_zip


def read(paths: Sequence[Path], folder: str) -> tuple[Any, Any]:
    """Pixels go from 0 to 1, and an image's three channels lie side by side."""
    with opened_zip(paths[0]) as archive:
        members, images = files_under(archive, folder), []
        for member in members.values():
            with archive.open(member) as file, Image.open(file) as image:
                images.append(np.asarray(image.convert("RGB")))
    rows = np.stack(images).transpose(0, 1, 3, 2).reshape(len(images), -1)
    classes = [PurePosixPath(path).parent.name for path in members]
    return rows.astype(np.float32) / 255, np.unique(classes, return_inverse=True)[1]
