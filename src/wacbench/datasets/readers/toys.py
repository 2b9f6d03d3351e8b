"""The paper's synthetic data sets. It gives no generators, so these are ours."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOON_NOISE = 0.05


def read(paths: Sequence[Path], name: str) -> tuple[Any, Any]:
    """Centred, and scaled by one factor to a mean square of 1."""
    # RandomState's stream is frozen across NumPy releases.
    generators = {
        "two-moons": _two_moons,
        "three-moons": _three_moons,
        "three-gaussians": _three_gaussians,
        "various-2d": _various,
    }
    groups = generators[name](np.random.RandomState(0))
    X = np.concatenate(groups)
    X -= X.mean(axis=0)
    labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    return (X / X.std()).astype(np.float32), labels


def _two_moons(random: np.random.RandomState) -> list[NDArray[Any]]:
    return [_moon(random, 1000, (0, 0), 1), _moon(random, 1000, (1, 0.5), -1)]


def _three_gaussians(random: np.random.RandomState) -> list[NDArray[Any]]:
    """Of unequal sizes and shapes, none thinner than Eq. 49's lower bound."""
    return [
        random.normal(size=(800, 2)) * 0.8 + (-3, 1.5),
        random.normal(size=(1200, 2)) @ np.array([[0.9, 0.6], [0, 0.8]]) + (3, 2),
        random.normal(size=(2000, 2)) @ np.array([[1.5, -0.3], [0, 0.8]]) + (0, -2),
    ]


def _three_moons(random: np.random.RandomState) -> list[NDArray[Any]]:
    """Half circles of radius 1 that interlock: over, under, over."""
    return [
        _moon(random, 1000, (0, 0), 1),
        _moon(random, 1000, (1.25, 0.5), -1),
        _moon(random, 1000, (2.5, 0), 1),
    ]


def _various(random: np.random.RandomState) -> list[NDArray[Any]]:
    """Two interlocking moons, a round Gaussian, a long one, and Student's t with 5 degrees."""
    slant = np.array([[1.5, 0.2], [-0.015, 0.1]])
    return [
        _moon(random, 1000, (0, 0), 1),
        _moon(random, 1500, (1, 0.5), -1),
        random.normal(size=(2000, 2)) * 0.25 + (3.6, 0),
        random.normal(size=(2500, 2)) @ slant + (0.5, 2.2),
        random.normal(size=(3000, 2)) * 0.2 / np.sqrt(random.chisquare(5, (3000, 1)) / 5)
        - (3, 0.5),
    ]


def _moon(
    random: np.random.RandomState, n_points: int, centre: tuple[float, float], side: int
) -> NDArray[Any]:
    angles = random.uniform(0, np.pi, n_points)
    arc = np.column_stack([np.cos(angles), side * np.sin(angles)])
    return np.asarray(arc + centre + random.normal(scale=MOON_NOISE, size=arc.shape))
