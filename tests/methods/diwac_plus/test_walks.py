"""Separation in the diffusion metric, against dense matrices and exact transport."""

import itertools

import numpy as np
import ot
import pytest
import torch
from scipy.spatial.distance import cdist

from wacbench.methods.diwac_plus.merging import merged
from wacbench.methods.diwac_plus.walks import Graph, nearest_others, separation

N, LENGTH = 40, 3


@pytest.fixture
def graph():
    graph = Graph(N, 2, neighbours=4)
    graph.points.copy_(torch.tensor(np.random.default_rng(0).normal(size=(N, 2))))
    graph.links.copy_(nearest_others(graph.points, 4))
    return graph


def chances(graph):
    """[i, j]: that a walk from i ends at j."""
    step = np.eye(N) / 2
    for i, row in enumerate(graph.links.tolist()):
        step[i, row] += 1 / 2 / len(row)
    return np.linalg.matrix_power(step, LENGTH)


def of_joint(joint):
    return np.sqrt(np.maximum(np.diag(joint) - joint.sum(axis=1) ** 2, 0)).sum()


def thirds(graph):
    return graph.points[:, 0].argsort().argsort() * 3 // N


def test_links_are_the_nearest_other_points(graph):
    assert np.array_equal(graph.links, cdist(graph.points, graph.points).argsort()[:, 1:5])


def test_the_joint_chances_of_two_walks(graph):
    reached = chances(graph) @ np.eye(3)[thirds(graph)]
    expected = np.mean([np.outer(row, row) for row in reached], axis=0)
    assert graph.joint(thirds(graph), 3, LENGTH).numpy() == pytest.approx(expected, abs=1e-6)


def test_sampled_walks_estimate_the_exact_separation(graph):
    torch.manual_seed(0)
    exact, clusters = of_joint(graph.joint(thirds(graph), 3, LENGTH).numpy()), thirds(graph)
    graph.points[:, 0] = clusters
    ends = graph.ends(torch.arange(N).repeat(2000), LENGTH)[:, 0].long()
    assert separation(torch.eye(3)[ends].view(2, -1, 3)) == pytest.approx(exact, abs=0.01)


def test_separation_is_eq_42_at_a_lipschitz_critic_and_so_bounds_exact_transport(graph):
    walks, tau = chances(graph), np.eye(3)[thirds(graph)]
    mass = walks.mean(axis=0)
    coordinates = (walks / mass).T / np.sqrt(N)
    distances, shares = cdist(coordinates, coordinates), mass @ tau

    shifts = (mass[:, None] * (tau - shares)).T @ coordinates
    critics = coordinates @ (shifts / np.linalg.norm(shifts, axis=1, keepdims=True)).T
    objective = mass @ ((tau - shares) * critics).sum(axis=1)
    exact = sum(
        share * (1 - share) * ot.emd2(mass * t / share, mass * (1 - t) / (1 - share), distances)
        for share, t in zip(shares, tau.T, strict=True)
    )
    assert of_joint(graph.joint(thirds(graph), 3, LENGTH).numpy()) == pytest.approx(objective)
    assert objective <= exact


def test_each_head_has_its_own_separation_and_one_cluster_has_none():
    apart, one = torch.eye(2), torch.tensor([[1.0, 0], [1, 0]])
    memberships = torch.stack([apart, one], dim=2).expand(2, -1, -1, -1)
    assert separation(memberships).tolist() == pytest.approx([1, 0], abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_merging_finds_the_best_of_all_partitions(seed):
    reached = np.random.default_rng(seed).dirichlet(np.full(7, 0.2), size=30)
    joint = reached.T @ reached / 30

    def value(clusters):
        members = np.eye(3)[list(clusters)]
        return of_joint(members.T @ joint @ members)

    best = max(map(value, itertools.product(range(3), repeat=7)))
    assert value(merged(joint, 3, seed)) == pytest.approx(best)
