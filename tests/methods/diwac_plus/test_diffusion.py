import numpy as np
import pytest
import scipy.linalg
from sklearn.datasets import make_blobs
from sklearn.neighbors import NearestNeighbors

from wacbench.methods.diwac_plus import counting
from wacbench.methods.diwac_plus.diffusion import by_turns, slowest_modes


def graph(n_rows, spread):
    rows, labels = make_blobs(n_rows, centers=4, cluster_std=spread, random_state=1)
    links = NearestNeighbors(n_neighbors=6).fit(rows).kneighbors(return_distance=False)
    edges = np.eye(n_rows)[links].sum(axis=1)
    return links, labels, edges + edges.T


def generator_of(edges):
    return np.eye(len(edges)) - edges / edges.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("spread", [0.1, 3.0], ids=["in four pieces", "connected"])
def test_the_slowest_modes_are_those_of_the_dense_matrix(spread):
    links, _, edges = graph(200, spread)
    modes = slowest_modes(links, 16, seed=0)
    exact = np.sort(np.linalg.eigvals(generator_of(edges)).real)[1:9]
    assert modes.rates[:8] == pytest.approx(exact, rel=0.01, abs=1e-6)
    assert modes.mass @ modes.vectors == pytest.approx(0, abs=1e-9)
    assert (modes.vectors.T * modes.mass) @ modes.vectors == pytest.approx(np.eye(16), abs=1e-9)


def test_the_turns_end_at_a_fixed_point_and_give_equation_42():
    generator = np.random.default_rng(0)
    mass, places = generator.dirichlet(np.ones(60)), generator.normal(size=(60, 4))
    places -= mass @ places
    value, clusters = by_turns(places, mass, np.eye(4)[:3])
    tau = np.eye(3)[clusters]
    shifts = ((tau - mass @ tau).T * mass) @ places
    critics = places @ (shifts.T / np.linalg.norm(shifts, axis=1))
    assert value == pytest.approx(mass @ ((tau - mass @ tau) * critics).sum(axis=1))
    assert np.array_equal(clusters, critics.argmax(axis=1))


def test_stability_is_the_chance_of_staying_less_that_of_independent_ends():
    links, labels, edges = graph(60, 3.0)
    modes, mass = slowest_modes(links, 59, seed=0), edges.sum(axis=1) / edges.sum()
    # Sixty rows are timed by their eighth mode, not counting the constant one.
    rate = np.sort(np.linalg.eigvals(generator_of(edges)).real)[8]
    walk = scipy.linalg.expm(-counting.LIFETIMES / rate * generator_of(edges))
    tau = np.eye(4)[labels]
    expected = np.trace((tau.T * mass) @ walk @ tau) - np.square(mass @ tau).sum()
    assert counting.stability(modes, links, labels, 4) == pytest.approx(expected, rel=1e-4)


def test_the_cheeger_ratio_against_the_normalised_cut():
    links, labels, edges = graph(60, 3.0)
    cut = sum(edges[labels == k][:, labels != k].sum() / edges[labels == k].sum() for k in range(4))
    rate = np.sort(np.linalg.eigvals(generator_of(edges)).real)[4]
    found = counting.cheeger_ratio(slowest_modes(links, 59, seed=0), links, labels, 4)
    assert found == pytest.approx(rate / (cut / 4 + counting.LEAK_FLOOR) ** 2)
