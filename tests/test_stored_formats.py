"""Files that an earlier release wrote must open in this one. Never write them again."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import torch
from torch import nn

from wacbench.methods import ClusterGAN
from wacbench.models import MODEL, load_model, save_model
from wacbench.storage import Format, read_arrays, write_arrays

STORED = Path(__file__).with_name("stored")
GROUPS = [json.loads(path.read_text()) for path in sorted(STORED.glob("*-v1.json"))]
EXPECTED = {
    name: (group["rows"], clusters)
    for group in GROUPS
    for name, clusters in group["predictions"].items()
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_version_1_model(name):
    rows, clusters = EXPECTED[name]
    assert load_model(STORED / f"{name}-v1.safetensors", "cpu").predict(rows).tolist() == clusters


def test_every_released_method_has_a_stored_model():
    released = (STORED / "release-dbe70df/interface.txt").read_text()
    assert set(EXPECTED) > set(re.findall(r"wacbench.methods.(\w+)", released)) > set()


@pytest.mark.parametrize("name", ["AEGMM", "GMM", "VaDE", "GAR"])
def test_a_model_from_before_a_setting_existed_has_the_value_of_that_time(name):
    model = load_model(STORED / f"{name}-v1.safetensors", "cpu")
    then = {"em_start": "likeliest", "variance_floor": 1e-6}
    then = {"size_weight": 1e-6} if name == "GAR" else then
    assert getattr(model, "estimator", model).get_params().items() >= then.items()


def test_a_generator_that_normalised_units_draws_the_same_images(tmp_path):
    sizes = {"channels": 2, "dense_size": 4, "noise_size": 2, "critic_steps": 1, "max_steps": 1}
    rows = np.random.default_rng(0).random((20, 64))
    old = ClusterGAN(n_clusters=2, image_shape=(8, 8), random_state=0, **sizes).fit(rows)
    generator, by_unit = old.model_.generator, nn.BatchNorm1d(16).eval()
    torch.manual_seed(0)
    for values in (by_unit.weight, by_unit.bias, by_unit.running_mean, by_unit.running_var):
        values.data.uniform_(0.5, 2)
    generator[4], generator[5], generator[6] = by_unit, nn.ReLU(), generator[4]
    save_model(old, path := tmp_path / "model.safetensors")
    arrays, facts = read_arrays(path, MODEL)
    facts["settings"]["generator_norm"] = "units"
    write_arrays(path, Format("model", 1), arrays, facts)

    new, noise = load_model(path, "cpu"), torch.randn(5, 4)
    torch.testing.assert_close(new.model_.generator(noise), generator(noise))
    assert new.predict(rows).tolist() == old.predict(rows).tolist()
