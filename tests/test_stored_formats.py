"""Files that an earlier release wrote must open in this one. Never write them again."""

import json
from pathlib import Path

import pytest

from wacbench.models import load_model

STORED = Path(__file__).with_name("stored")
EXPECTED = json.loads((STORED / "models-v1.json").read_text())


@pytest.mark.parametrize("name", EXPECTED["predictions"])
def test_a_version_1_model(name):
    model = load_model(STORED / f"{name}-v1.safetensors", "cpu")
    assert model.predict(EXPECTED["rows"]).tolist() == EXPECTED["predictions"][name]
