"""Folders of images: where their classes come from, and what is said of the rest."""

import numpy as np
import pytest
from PIL import Image

from wacbench.datasets.own import limits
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
    [
        "train/{}/1.png test/{}/2.png",
        "all/{}/1.png all/{}/2.png",
        "{0}/{0}1/1.png {0}/{0}2/1.png",
        "seg_train/{}/1.png seg_test/{}/1.png",
        "train/{}/1.png holdout/{}/1.png",
        "train2017/x/{}/1.png ValidationSet/x/{}/1.png",
    ],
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


def test_folders_that_cross_may_either_be_the_classes(pets):
    save(pets, [f"{site}/{kind}/1.png" for site in ("north", "south") for kind in ("cat", "dog")])
    with pytest.raises(
        WacbenchError, match=r"north, south, or .* cat, dog. .* --label-column last"
    ):
        load(pets, FileOptions())
    assert load(pets, FileOptions(label_column="last")).card.class_names == ["cat", "dog"]
    assert load(pets, FileOptions(label_column="first")).card.class_names == ["north", "south"]


def test_each_image_is_scaled_by_its_own_depth(pets):
    save(pets, ["a.png", "b.png"], [0, 51])
    save(pets, ["c.png", "d.tif"], [51 * 257, 65535], "I;16")
    assert load(pets, FileOptions(clusters=2)).features[:, 0] == pytest.approx([0, 0.2, 0.2, 1])
    save(pets, ["e.tif"], [0.5], "F")
    with pytest.raises(WacbenchError, match=r"e\.tif holds floats"):
        load(pets, FileOptions(clusters=2))


def test_an_image_past_the_limit_is_named(pets, monkeypatch):
    save(pets, ["a.png", "b.png"])
    monkeypatch.setattr(limits, "MAX_PIXELS", 15)
    with pytest.raises(WacbenchError, match=r"a\.png: it has 16 pixels, and the limit is 15"):
        load(pets, FileOptions(clusters=2))


def test_splits_are_no_classes_beside_unlabelled_images_but_a_train_is_one(pets, tmp_path):
    save(pets, ["seg_train/cat/1.png", "seg_test/dog/1.png", "seg_pred/1.png", "seg_pred/2.png"])
    with pytest.raises(WacbenchError, match=r"no labels, since seg_pred.1\.png is in none"):
        load(pets, FileOptions())
    save(tmp_path, ["ways/car/1.png", "ways/car/2.png", "ways/train/1.png"])
    assert load(tmp_path / "ways", FileOptions()).card.class_names == ["car", "train"]
