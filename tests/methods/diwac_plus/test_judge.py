"""Separation in the diffusion metric, against dense matrices and exact transport."""

from dataclasses import replace

import numpy as np
import ot
import pytest
import torch
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score

from wacbench.methods.diwac_plus import heads
from wacbench.methods.diwac_plus.judge import Judge, agreements, walk
from wacbench.methods.diwac_plus.kinds import RECIPES
from wacbench.methods.diwac_plus.proposals import Proposal
from wacbench.methods.diwac_plus.views import View, linked

N, LENGTH = 40, heads.WALK_LENGTH
POINTS = np.random.default_rng(0).normal(size=(N, 2))
THIRDS = POINTS[:, 0].argsort().argsort() * 3 // N


def view_of(points, neighbours=4):
    return View(points, **linked(torch.tensor(points), neighbours))


def judge_of(points, n_clusters, **changes):
    recipe = replace(RECIPES["dense"], **{"walk_length": LENGTH} | changes)
    return Judge(recipe, n_clusters, [walk(view_of(points))])


def test_links_are_the_nearest_other_points():
    view, distances = view_of(POINTS), cdist(POINTS, POINTS)
    assert np.array_equal(view.links, distances.argsort()[:, 1:5])
    assert view.lengths == pytest.approx(np.sort(distances)[:, 1:5])


def test_a_step_takes_a_long_link_less_often():
    view, expected = view_of(POINTS), np.zeros((N, N))
    usual = np.median(view.lengths.max(axis=1))
    for row, (links, lengths) in enumerate(zip(view.links, view.lengths, strict=True)):
        expected[row, links] = usual**4 / (usual**4 + lengths**4) / 8
        expected[row, row] = 1 - expected[row].sum()
    assert walk(view).toarray() == pytest.approx(expected)


def test_separation_is_eq_42_at_a_lipschitz_critic_and_so_bounds_exact_transport():
    judge, tau = judge_of(POINTS, 3), np.eye(3)[THIRDS]
    walks = np.linalg.matrix_power(judge.steps[0].toarray(), LENGTH)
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
    # Three equal clusters that no walk leaves have an objective of the root of 2.
    assert judge.separation(judge.steps[0], THIRDS) == pytest.approx(objective / np.sqrt(2))
    assert objective <= exact


@pytest.mark.parametrize(("balance", "expected"), [(0.5, 0.6), (0.0, 1.0)])
def test_the_balance_sets_what_closed_clusters_of_unequal_size_earn(balance, expected):
    points, labels = make_blobs([90, 10], centers=[(0, 0), (99, 0)], random_state=0)
    judge = judge_of(points, 2, balance=balance)
    assert judge.separation(judge.steps[0], labels) == pytest.approx(expected)


def test_sampled_walks_estimate_the_exact_separation():
    links, step = view_of(POINTS).links, np.eye(N) / 2
    np.put_along_axis(step, links, 1 / 8, axis=1)
    exact = (np.linalg.matrix_power(step, LENGTH) @ np.eye(3)[THIRDS]).std(axis=0).sum()
    torch.manual_seed(0)
    ends = heads.ends_of_walks(torch.tensor(links), torch.arange(N).repeat(2000))
    memberships = torch.eye(3)[THIRDS[ends]].view(2, -1, 3)
    assert heads.sampled_separation(memberships) == pytest.approx(exact, abs=0.01)


def test_each_head_has_its_own_separation_and_one_cluster_has_none():
    apart, one = torch.eye(2), torch.tensor([[1.0, 0], [1, 0]])
    memberships = torch.stack([apart, one], dim=2).expand(2, -1, -1, -1)
    assert heads.sampled_separation(memberships).tolist() == pytest.approx([1, 0], abs=0.01)


def test_agreement_is_the_mean_ari():
    partitions = list(np.random.default_rng(0).integers(3, size=(4, 30)))
    expected = [np.mean([adjusted_rand_score(a, b) for b in partitions]) for a in partitions]
    assert agreements(partitions) == pytest.approx(expected)


def test_a_gap_beats_a_majority_unless_agreement_weighs_much():
    points, moons = make_moons(300, noise=0.03, random_state=0)
    halves = (points[:, 0] > 0.5).astype(int)
    proposals = [Proposal("", clusters) for clusters in (halves, halves, halves, moons)]
    assert judge_of(points, 2, agreement=1.0).best(proposals) == 3
    assert judge_of(points, 2, agreement=20.0).best(proposals) == 0
    assert judge_of(points, 2).accepts(polished=moons, winner=halves)
    assert not judge_of(points, 2).accepts(polished=halves, winner=moons)


def test_of_equal_proposals_the_one_that_did_not_see_the_links_wins():
    proposals = [Proposal("", THIRDS, follows_links=True), Proposal("", THIRDS)]
    assert judge_of(POINTS, 3).best(proposals) == 1


def test_a_majority_for_one_outlier_does_not_win():
    outlier, halves = np.eye(N, dtype=int)[0], (POINTS[:, 0] > 0).astype(int)
    proposals = [Proposal("", clusters) for clusters in (outlier, outlier, outlier, halves, halves)]
    assert judge_of(POINTS, 2, agreement=100.0).best(proposals) == 3
