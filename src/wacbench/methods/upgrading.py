"""What today's classes need in order to read the settings and weights of an earlier release."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

State = dict[str, NDArray[Any]]

# A record or a model that lacks a setting was made before it existed, and had the value that is
# still its default. These are the settings whose default has changed since, with the first one.
FIRST_DEFAULTS = {"em_start": "likeliest", "variance_floor": 1e-6, "size_weight": 1e-6}
# By class. They steered training only: a saved model's arrays tell the rest.
REMOVED_SETTINGS = {
    "ClusterGAN": {"generator_norm"},
    "DiWaCPlus": {
        "hidden",
        "last_stage",
        "last_walk_length",
        "max_steps",
        "network",
        "pieces",
        "rate",
        "search_rate",
        "sharpness",
        "walk_length",
    },
}
BATCH_NORM_EPSILON = 1e-5


def first_defaults(defaults: dict[str, Any]) -> dict[str, Any]:
    """For each of a class's settings, the value that it had before it could be set."""
    return {name: FIRST_DEFAULTS.get(name, value) for name, value in defaults.items()}


def upgraded_clustergan(settings: dict[str, Any], state: State) -> State:
    """In version 1 of a model, the generator could normalise each unit of its second dense layer.

    Once trained, that is an affine map. It moves into the dense layer, and today's normalisation
    of each channel starts as the identity, so the generator draws the same images.
    """
    dense, by_unit, by_channel = (f"model/generator.{layer}." for layer in (3, 4, 5))
    if settings["image_shape"] is None or f"{by_unit}weight" not in state:
        return state
    norm = {key.removeprefix(by_unit): v for key, v in state.items() if key.startswith(by_unit)}
    state = {key: value for key, value in state.items() if not key.startswith(by_unit)}
    gain = norm["weight"] / np.sqrt(norm["running_var"] + BATCH_NORM_EPSILON)
    ones = np.ones(2 * settings["channels"], np.float32)
    return state | {
        f"{dense}weight": state[f"{dense}weight"] * gain[:, None],
        f"{dense}bias": (state[f"{dense}bias"] - norm["running_mean"]) * gain + norm["bias"],
        f"{by_channel}weight": ones,
        f"{by_channel}bias": 0 * ones,
        f"{by_channel}running_mean": 0 * ones,
        f"{by_channel}running_var": ones - BATCH_NORM_EPSILON,
        f"{by_channel}num_batches_tracked": norm["num_batches_tracked"],
    }
