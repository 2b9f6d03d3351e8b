import hashlib
import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from wacbench.datasets.card import SourceFile
from wacbench.datasets.checksums import verified_digests
from wacbench.datasets.readers.image_archive import read
from wacbench.errors import DamagedFileError

IMAGES = np.random.default_rng(0).integers(0, 256, (4, 2, 5, 3), np.uint8)
PATHS = ["test/cat/2.png", "test/cat/3.png", "test/dog/1.png", "train/cat/0.png"]


def as_png(image):
    Image.fromarray(image).save(file := io.BytesIO(), "png")
    return file.getvalue()


def packed(path, images):
    with zipfile.ZipFile(path, "w") as archive:
        for name, image in reversed(list(zip(PATHS, images, strict=True))):
            archive.writestr(f"any-top-folder/{name}", as_png(image))
    return path


def test_a_folders_images_come_in_the_order_of_their_paths_with_channels_side_by_side(tmp_path):
    rows, labels = read([packed(tmp_path / "a.zip", IMAGES)], "test/")
    assert labels.tolist() == [0, 0, 1]
    side_by_side = np.hstack([IMAGES[2, :, :, channel] for channel in range(3)])
    assert rows[2].reshape(2, 15) == pytest.approx(side_by_side / 255)


def test_a_folders_checksum_covers_its_files_and_no_others(tmp_path):
    parts = [f"{PATHS[n]}\n".encode() + as_png(IMAGES[n]) for n in range(3)]
    source = SourceFile(name="a", members={"test/": hashlib.sha256(b"".join(parts)).hexdigest()})
    assert verified_digests(packed(tmp_path / "a.zip", IMAGES[[0, 1, 2, 0]]), source)
    with pytest.raises(DamagedFileError, match="test/ has SHA-256"):
        verified_digests(packed(tmp_path / "a.zip", IMAGES[[0, 1, 1, 3]]), source)
