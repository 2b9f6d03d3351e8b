"""Images, from an array or a folder. A colour image has its three channels side by side."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.datasets.own.contents import Contents, listed
from wacbench.datasets.own.options import FileOptions, check_size, image_files, visible_files
from wacbench.errors import WacbenchError

# In colour, the most that fits the limit on columns.
MAX_SIDE = 128
SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}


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
    note += ", without their fourth channel" * (array.shape[3] == 4)
    note += ", with one scale. If they are not, give --no-images" * (options.images is None)
    return Contents(rows, image_shape=(height, channels * width), channels=channels, notes=[note])


def from_folder(folder: Path, options: FileOptions) -> Contents:
    from PIL import Image, ImageOps

    files, images = image_files(folder), []
    check_size(len(files), 1)
    size: tuple[int, int] | None = None
    sizes, stacks = set(), []
    for file in files:
        try:
            with Image.open(file) as opened:
                image = ImageOps.exif_transpose(opened)
                stacks += [file.name] * getattr(opened, "is_animated", False)
        except (OSError, Image.DecompressionBombError) as error:
            raise WacbenchError(f"{file.relative_to(folder)} cannot be read: {error}") from error
        if size is None:
            shrink = min(1, MAX_SIDE / max(image.size))
            size = max(1, round(image.width * shrink)), max(1, round(image.height * shrink))
            check_size(len(files), 3 * size[0] * size[1])
        sizes.add(image.size)
        if image.has_transparency_data:
            # On grey, a drawing shows whether its ink is black or white.
            image = Image.alpha_composite(
                Image.new("RGBA", image.size, "grey"), image.convert("RGBA")
            )
        # Turning 16 bits into colour would clip them at 255.
        deep = image.mode.startswith(("I", "F"))
        pixels = np.asarray(image.convert("F" if deep else "RGB").resize(size))
        images.append(np.dstack([pixels] * 3) if deep else pixels)
    array = np.stack(images)
    is_grey = (array == array[..., :1]).all()
    chosen = options.model_copy(update={"images": options.images is not False})
    contents = from_images(array[..., 0] if is_grey else array, chosen)
    contents.notes += ["they were resized, to the first one's proportions"] * (sizes != {size})
    places = [file.relative_to(folder) for file in files]
    contents.ids = [place.as_posix() for place in places]
    if stacks:
        contents.notes.append(f"only the first frame is used of {listed(stacks)}")
    if others := sorted(set(visible_files(folder)) - set(files)):
        names = [repr(file.relative_to(folder).as_posix()) for file in others]
        contents.notes.append(f"left out for their endings: {listed(names)}")
    _label_by_subfolder(contents, places)
    return contents


def _label_by_subfolder(contents: Contents, places: list[Path]) -> None:
    """At the first level that has several folders, other than train and test."""
    for level in range(max(len(place.parts) for place in places) - 1):
        if loose := [place for place in places if len(place.parts) == level + 1]:
            contents.notes.append(f"its subfolders are no labels, since {loose[0]} is in none")
            return
        names = [place.parts[level] for place in places]
        if len(set(names)) > 1 and not {name.lower() for name in names} <= SPLITS:
            contents.labels = np.array(names)
            contents.notes.append(f"its labels are its subfolders: {listed(sorted(set(names)))}")
            return
