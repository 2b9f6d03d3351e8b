import numpy as np
import pytest
import scipy.sparse
import torch
from sklearn.datasets import load_digits, make_blobs, make_circles, make_moons
from sklearn.preprocessing import scale

from support.estimators import IMAGE_SHAPE, blobs, small
from wacbench.cards.methods import method_card
from wacbench.experiments.ablation.variants import Ablated, WithoutWasserstein
from wacbench.methods import DiWaCPlus
from wacbench.methods.diwac_plus.heads import SHARPNESS, Heads
from wacbench.methods.diwac_plus.kinds import RECIPES
from wacbench.metrics import accuracy
from wacbench.models import load_model, save_model

X, LABELS = blobs()
KINDS = [
    (np.tile(X, 6), {}, "dense"),
    (X, {}, "tables"),
    (scipy.sparse.csr_matrix(X), {"kind": "dense"}, "tables"),
    (scipy.sparse.csr_matrix(X), {}, "text"),
    (X, {"image_shape": IMAGE_SHAPE}, "images"),
    (X, {"kind": "text"}, "text"),
    (X[:, :3], {}, "shapes"),
]
BRIEF = {"heads": 24, "search_steps": 100, "copy_steps": 100, "kmeans_starts": 3}


def brief(n_clusters, **settings):
    return DiWaCPlus(n_clusters, random_state=0, device="cpu", **BRIEF | settings)


@pytest.mark.parametrize(("rows", "settings", "kind"), KINDS)
def test_the_kind_is_told_from_the_input_and_outlives_saving(tmp_path, rows, settings, kind):
    fitted = small(DiWaCPlus, **{"kind": None} | settings).fit(rows)
    save_model(fitted, tmp_path / "model")
    assert fitted.fit_facts_["kind"] == kind
    loaded = load_model(tmp_path / "model", "cpu")
    assert np.array_equal(loaded.predict_proba(rows), fitted.predict_proba(rows))


def test_the_card_has_the_classes_defaults_for_each_kind_and_none_for_a_data_set():
    card = method_card("diwac-plus")
    assert card.kinds == {kind: {"kind": kind} for kind in ("images", "dense", "text")}
    assert card.settings.items() <= DiWaCPlus().get_params().items()
    assert not any(layers.datasets for layers in (card, *card.budgets.values()))


def test_rows_outside_the_graph_are_predicted():
    rows, labels = blobs(1500)
    fitted = brief(3, graph_rows=200).fit(rows)
    assert fitted.fit_facts_["graph_rows"] == 200
    assert accuracy(labels, fitted.labels_) > 0.99


def test_unequal_groups_are_not_made_equal():
    rows, labels = make_blobs([600, 150, 50], 30, cluster_std=3, random_state=0)
    assert accuracy(labels, brief(3).fit_predict(rows)) > 0.99


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        make_moons(400, noise=0.05, random_state=0),
        make_circles(500, noise=0.04, factor=0.5, random_state=0),
        make_blobs([900, 30, 30], centers=[(0, 0), (12, 0), (12, 9)], random_state=0),
    ],
    ids=["moons", "rings", "a large group and two small ones"],
)
def test_shapes_are_followed_and_counted(rows, labels):
    fitted = brief("auto").fit(rows[::2] + 1000)
    assert (fitted.kind_, fitted.n_clusters_) == ("shapes", len(set(labels)))
    assert accuracy(labels, fitted.predict(rows + 1000)) > 0.99


def test_gaussians_part_unequal_groups_that_leave_no_gap():
    rows, labels = make_blobs([900, 100], centers=[(0, 0), (3, 0)], random_state=100)
    assert accuracy(labels, brief(2).fit_predict(rows)) > 0.95
    assert accuracy(labels, brief(2, mixtures=False).fit_predict(rows)) < 0.93


def test_a_tree_follows_two_spirals_whose_links_cross():
    generator = np.random.default_rng(100)
    labels, angles = np.arange(1500) % 2, np.sqrt(np.linspace(4, 900, 1500))
    turned = angles + np.pi * labels
    rows = angles[:, None] * np.column_stack([np.cos(turned), np.sin(turned)])
    rows += generator.normal(scale=0.05, size=rows.shape)
    assert accuracy(labels, brief(2).fit_predict(rows)) == 1
    assert accuracy(labels, Ablated(2, random_state=0, without="tree").fit_predict(rows)) < 0.9


def test_ranks_find_the_classes_of_a_heavy_tailed_table():
    generator = np.random.default_rng(100)
    labels = generator.integers(2, size=500)
    rows = scale(np.exp(3 * (generator.normal(size=(500, 8)) + 1.3 * labels[:, None])))
    assert accuracy(labels, brief(2).fit_predict(rows)) > 0.96
    without = Ablated(2, random_state=0, without="ranks", mixtures=False)
    assert accuracy(labels, without.fit_predict(rows)) < 0.94


def test_a_few_dozen_rows_with_thousands_of_columns():
    rows, labels = make_blobs(48, 2000, centers=4, cluster_std=20, random_state=0)
    assert accuracy(labels, brief(4).fit_predict(rows)) == 1


def test_a_chosen_k_gives_the_fit_of_that_k_and_outlives_saving(tmp_path):
    rows = make_blobs(150, 12, centers=5, random_state=0)[0]
    fitted = brief("auto").fit(rows)
    assert (fitted.n_clusters, fitted.n_clusters_) == ("auto", 5)
    assert sorted(fitted.n_clusters_scores_) == list(range(2, 31))
    assert fitted.n_clusters_scores_[5] == max(fitted.n_clusters_scores_.values())
    assert np.array_equal(fitted.labels_, brief(5).fit_predict(rows))
    save_model(fitted, tmp_path / "model")
    loaded = load_model(tmp_path / "model", "cpu")
    assert list(loaded.n_clusters_scores_.items()) == list(fitted.n_clusters_scores_.items())
    assert np.array_equal(loaded.predict_proba(rows), fitted.predict_proba(rows))


@pytest.mark.parametrize("kind", RECIPES)
def test_the_switches_change_only_what_a_kind_lacks_or_has(kind):
    def recipe(**switches):
        return DiWaCPlus(kind=kind, **switches)._recipe()

    assert recipe() == RECIPES[kind]
    assert (recipe(mixtures=True) == recipe()) == (kind in ("shapes", "tables", "text"))
    assert (recipe(search=True) == recipe()) == (kind == "dense")
    bare = recipe(mixtures=False, search=False)
    assert bare.polish is None
    assert "diffusion" in bare.proposers
    assert set(bare.proposers) <= {"k-means", "diffusion", "tree"}


def test_heads_propose_for_any_kind():
    settings = {"image_shape": IMAGE_SHAPE, "edge_cells": 0, "search": True, "without": "diffusion"}
    fitted = Ablated(3, random_state=0, device="cpu", **BRIEF, **settings).fit(X)
    assert fitted.fit_facts_["proposal"] == "heads, on the embedding"
    assert accuracy(LABELS, fitted.labels_) > 0.99


def test_it_clusters_small_images_better_than_kmeans():
    rows, labels = load_digits(return_X_y=True)
    assert accuracy(labels, brief(10, image_shape=(8, 8)).fit_predict(rows)) > 0.84


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["dense", "tables", "text"])
@pytest.mark.parametrize(
    ("rows", "n_clusters"),
    [
        (X[:3], 3),
        (X[:, :1], 3),
        (X, 1),
        (np.zeros((30, 4)), 2),
        (np.repeat(X[:2], 20, axis=0), 3),
        (X[:2], "auto"),
        (np.zeros((30, 2)), "auto"),
    ],
    ids=[
        "a row for each cluster",
        "one feature",
        "one cluster",
        "all zero",
        "two distinct rows",
        "K of two rows",
        "K of equal rows",
    ],
)
def test_degenerate_data_gets_an_answer(kind, rows, n_clusters):
    posteriors = small(DiWaCPlus, n_clusters, kind=kind).fit(rows).predict_proba(rows)
    assert posteriors.sum(axis=1) == pytest.approx(np.ones(len(rows)), abs=1e-5)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"kind": "images"}, "give image_shape"),
        ({"kind": "audio"}, "'kind' parameter"),
        ({"kind": None, "image_shape": (5, 5)}, "does not fit"),
        ({"graph_rows": 2}, "graph_rows is too few"),
        ({"n_clusters": "many"}, "'n_clusters' parameter"),
        ({"whitening": 2}, "'whitening' parameter"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        small(DiWaCPlus).set_params(**settings).fit(X)


def test_a_heads_sharpness_is_fixed_whatever_its_weights():
    torch.manual_seed(0)
    heads = Heads(5, 3, n_heads=4)
    with torch.no_grad():
        heads.directions.mul_(7).add_(1)
        logits = 100 * heads(torch.eye(5) / 100).log()
    weights = logits - logits.mean(dim=1, keepdim=True)
    assert weights.square().sum(dim=0).mean(dim=0).sqrt() == pytest.approx(
        [SHARPNESS] * 4, rel=1e-3
    )


def test_very_many_clusters_get_fewer_heads():
    assert Heads(3, 1000, n_heads=128)(torch.eye(3)).shape == (3, 1000, 12)


def test_the_ablations_loss():
    tau = np.random.default_rng(0).dirichlet(np.ones(3), size=10)
    shares = tau.mean(axis=0)
    agreement = np.mean([np.log(tau[i] @ tau[i + 5]) for i in range(5)])
    found = WithoutWasserstein()._search_loss(lambda _: torch.tensor(tau), torch.zeros(10, 4))
    assert found == pytest.approx(2 * shares @ np.log(shares) - agreement)
