"""Folders of images: where their classes come from, and what is said of the rest."""

import numpy as np
import pytest
from PIL import Image

from wacbench.datasets.own.loading import load
from wacbench.datasets.own.options import FileOptions
from wacbench.errors import WacbenchError


@pytest.fixture
def pets(tmp_path):
    return tmp_path / "pets"


def save(folder, names, colours=range(100), mode="L"):
    for name, colour in zip(names, colours, strict=False):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new(mode, (4, 4), colour).save(folder / name)


@pytest.mark.parametrize(
    "pattern",
    ["train/{}/1.png test/{}/2.png", "all/{}/1.png all/{}/2.png", "{}/a/1.png {}/b/1.png"],
)
def test_classes_below_splits_and_above_sessions(pets, pattern):
    save(pets, [name.format(kind) for kind in ("cat", "dog") for name in pattern.split()])
    data = load(pets, FileOptions())
    assert data.card.class_names == ["cat", "dog"]
    assert data.labels.tolist() == ["dog" in name for name in data.ids]


def test_linked_folders_are_followed_but_not_in_circles(pets, tmp_path):
    save(tmp_path, ["pets/cat/1.png", "pets/cat/2.png", "elsewhere/1.png"])
    (pets / "dog").symlink_to(tmp_path / "elsewhere")
    (pets / "cat/up").symlink_to(pets)
    assert load(pets, FileOptions()).ids == ["cat/1.png", "cat/2.png", "dog/1.png"]


def test_what_is_not_used_is_named(pets):
    save(pets, ["cat/1.png", "dog/1.png", "preview.png"])
    (pets / "dog/2.heic").write_text("another format")
    summary = load(pets, FileOptions(clusters=2)).card.summary
    assert "left out for their endings: 'dog/2.heic'" in summary
    assert "no labels, since preview.png is in none" in summary


def test_ink_on_a_transparent_ground_shows(pets):
    save(pets, ["a.png", "b.png", "c.png"], [(0, 255), (0, 0), (255, 255)], "LA")
    features = load(pets, FileOptions(clusters=2, scale="none")).features
    assert features[:, 0].tolist() == [0, 128, 255]


@pytest.mark.parametrize("pattern", ["raw/{}.png", "{}.png", "{}"])
def test_numbered_images_take_labels_by_name_and_not_by_position(pets, tmp_path, pattern):
    save(pets, [f"raw/{n}.png" for n in range(12)])
    labels = tmp_path / "labels.csv"
    options = FileOptions(labels=str(labels), scale="none")
    labels.write_text("".join(f"{n % 3}\n" for n in range(12)))
    with pytest.raises(WacbenchError, match="Add a column with each image's name"):
        load(pets, options)
    labels.write_text("file,type\n" + "".join(f"{pattern.format(n)},{n % 3}\n" for n in range(12)))
    data = load(pets, options)
    assert np.array_equal(data.labels, data.features[:, 0] % 3)
