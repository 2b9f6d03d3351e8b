"""Images, from an array or a folder. A colour image has its three channels side by side."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.datasets.own import limits
from wacbench.datasets.own.contents import Contents, listed
from wacbench.datasets.own.files import image_files, visible_files
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.table import Table, numbered
from wacbench.errors import WacbenchError, naming

# In colour, the most that fits the limit on columns.
MAX_SIDE = 128
# As in test, seg_train, train2017 and TrainingSet.
SPLIT = re.compile(
    r"(.*[\W_\d])?(train(ing)?|test(ing)?|e?val(id|idation)?|dev)(set|data|images|[\W_\d].*)?",
    re.IGNORECASE,
)


def from_images(array: NDArray[Any], options: FileOptions) -> Contents:
    """(rows, height, width), or with 1, 3 or 4 channels last or first. A fourth is dropped."""
    if options.images is False:
        return Contents(array.reshape(len(array), -1).astype(float))
    if array.ndim == 3:
        array = array[..., None]
    elif array.shape[3] not in (1, 3, 4):
        if array.shape[1] not in (1, 3, 4):
            raise WacbenchError(f"its shape {array.shape} has no axis of colours: see --no-images")
        array = np.moveaxis(array, 1, 3)
    n_rows, height, width, channels = array[..., :3].shape
    rows = array[..., :3].transpose(0, 1, 3, 2).reshape(n_rows, -1).astype(float)
    note = f"taken as {'colour' if channels > 1 else 'grey'} images of {height} x {width}"
    if array.shape[3] == 4:
        note += ", without their fourth channel"
    if options.images is None:
        note += ", with one scale. If they are not, give --no-images"
    return Contents(rows, image_shape=(height, channels * width), channels=channels, notes=[note])


def from_folder(folder: Path, options: FileOptions) -> Contents:
    files = image_files(folder)
    limits.check_size([len(files)])
    places = [file.relative_to(folder) for file in files]
    # White, by image. Floats have no such value.
    whites, sizes, stacks = [], set(), []
    for place in places:
        with _opened(folder, place) as image:
            limits.check(image.width * image.height, limits.MAX_PIXELS, "pixels")
            whites.append({"I": 2**16 - 1, "F": None}.get(image.mode[0], 255))
            sizes.add(image.size)
            if getattr(image, "is_animated", False):
                stacks.append(place.name)
    with _opened(folder, places[0]) as image:
        first = _upright(image).size
    shrink = min(1, MAX_SIDE / max(first))
    size = max(1, round(first[0] * shrink)), max(1, round(first[1] * shrink))
    limits.check_size((len(files), 3 * size[0] * size[1]))
    if len(set(whites)) > 1 and None in whites:
        raise WacbenchError(
            f"{places[whites.index(None)]} holds floats, and other images hold whole numbers. "
            "Save all at one depth"
        )
    images = []
    for place, white in zip(places, whites, strict=True):
        with _opened(folder, place) as image:
            pixels = _pixels(_upright(image), size, deep=white != 255)
        images.append(pixels * (255 / white) if white and len(set(whites)) > 1 else pixels)

    array = np.stack(images)
    is_grey = (array == array[..., :1]).all()
    chosen = options.model_copy(update={"images": options.images is not False})
    contents = from_images(array[..., 0] if is_grey else array, chosen)
    contents.ids = [place.as_posix() for place in places]
    if sizes != {size}:
        contents.notes.append("they were resized, to the first one's proportions")
    if len(set(whites)) > 1:
        contents.notes.append("those of 16 bits were brought to the scale of 8 bits")
    if stacks:
        contents.notes.append(f"only the first frame is used of {listed(stacks)}")
    if others := sorted(set(visible_files(folder)) - set(files)):
        names = [repr(file.relative_to(folder).as_posix()) for file in others]
        contents.notes.append(f"left out for their endings: {listed(names)}")
    if not options.labels:
        _label_by_subfolder(contents, places, options.label_column)
    return contents


@contextmanager
def _opened(folder: Path, place: Path) -> Iterator[Any]:
    """Its pixels are not read until they are used."""
    from PIL import Image

    with naming(place), warnings.catch_warnings():
        # Our own limit is lower.
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        try:
            with Image.open(folder / place) as image:
                yield image
        except (OSError, Image.DecompressionBombError) as error:
            raise WacbenchError(f"it cannot be read: {error}") from error


def _upright(image: Any) -> Any:
    from PIL import ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    return image


def _pixels(image: Any, size: tuple[int, int], deep: bool) -> NDArray[Any]:
    """(height, width, 3)."""
    from PIL import Image

    if deep:
        # Turning 16 bits into colour would clip them at 255.
        return np.dstack([np.asarray(image.convert("F").resize(size))] * 3)
    if image.has_transparency_data:
        # On grey, a drawing shows whether its ink is black or white.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return np.asarray(image.convert("RGB").resize(size))


def _label_by_subfolder(contents: Contents, places: list[Path], asked: str | None) -> None:
    """At the first level that has several folders, other than train and test."""
    shallowest = min(places, key=lambda place: len(place.parts))
    depth, levels = max(len(place.parts) for place in places) - 1, []
    for level in range(len(shallowest.parts) - 1):
        names = [place.parts[level] for place in places]
        splits = np.mean([bool(SPLIT.fullmatch(name)) for name in set(names)])
        # Above other folders, train and test may have company, such as holdout.
        if len(set(names)) > 1 and splits < (0.5 if level + 1 < depth else 1):
            levels.append(names)
    if not levels:
        if depth >= len(shallowest.parts):
            contents.notes.append(f"its subfolders are no labels, since {shallowest} is in none")
        return
    outer, inner = levels[0], levels[-1]
    names = outer
    if len(levels) > 1 and asked:
        names = levels[Table(numbered(len(levels)), []).find(asked)]
    elif len(set(zip(outer, inner, strict=True))) > len(set(inner)):
        raise WacbenchError(
            f"its classes may be the folders {listed(sorted(set(outer)))}, or those within them, "
            f"{listed(sorted(set(inner)))}. Give --label-column first or --label-column last"
        )
    contents.labels = np.array(names)
    contents.notes.append(f"its labels are its subfolders: {listed(sorted(set(names)))}")
