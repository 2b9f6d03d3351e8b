import numpy as np
import pytest
from scipy.signal import find_peaks, peak_prominences

from wacbench.selection.modes import count_modes, prominences


@pytest.mark.parametrize("seed", range(5))
def test_prominences_on_a_line_are_scipys(seed):
    # Walls at both ends give every peak a higher place on each side, as SciPy assumes.
    heights = np.r_[9, np.random.default_rng(seed).random(50), 10]
    neighbours = np.clip(np.arange(52)[:, None] + [-1, 1], 0, 51)
    peaks, found = find_peaks(heights)[0], prominences(heights, neighbours)
    assert found[peaks] == pytest.approx(peak_prominences(heights, peaks)[0])
    assert np.flatnonzero(found).tolist() == [0, *peaks, 51]


def mixture(seed):
    """Unequal, stretched Gaussians, with centres at least 7 of their widest deviations apart."""
    generator = np.random.default_rng(seed)
    k, dimension = generator.integers(2, 8), generator.choice([2, 5, 10])
    centres = []
    while len(centres) < k:
        centre = generator.uniform(0, 40 if dimension == 2 else 14, dimension)
        if all(np.linalg.norm(centre - other) > 7 for other in centres):
            centres.append(centre)
    groups = [
        centre + generator.normal(size=(size, dimension)) * generator.uniform(0.4, 1, dimension)
        for centre, size in zip(centres, generator.integers(50, 250, k), strict=True)
    ]
    return np.concatenate(groups), k


def test_generated_mixtures_get_their_true_k():
    assert sum(count_modes(X) == k for X, k in map(mixture, range(50))) >= 48


@pytest.mark.parametrize("dimension", [1, 2, 20])
def test_one_group_has_one_peak(dimension):
    generator = np.random.default_rng(0)
    for X in (generator.normal(size=(500, dimension)), generator.random((500, dimension))):
        assert count_modes(X) == count_modes(1e6 * X) == 1


def test_repeated_rows():
    assert count_modes(np.ones((50, 2))) == 1
    assert count_modes(np.repeat(np.eye(3), 40, axis=0)) == 3
