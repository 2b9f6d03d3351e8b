"""Each method must mend a spoiled start, which a method that does nothing cannot."""

import numpy as np
import pytest
import sklearn.cluster
import torch

from support.estimators import IMAGE_SHAPE, blobs, small
from wacbench.methods import (
    DEC,
    DEPICT,
    GAR,
    IDEC,
    IMSAT,
    ClusterGAN,
    DiWaC,
    DiWaCLiteral,
    GeWaC,
    VaDE,
)
from wacbench.methods.gar import viewed
from wacbench.metrics import accuracy
from wacbench.nn.autoencoder import AutoEncoder

CENTRES = np.array([[-4.0, 0], [4, 0], [0, 7]])
LABELS = np.repeat([0, 1, 2], 200)
X = (CENTRES[LABELS] + np.random.default_rng(0).normal(size=(600, 2))).astype(np.float32)
# The border between the first two now cuts through the second group.
SPOILED = CENTRES + np.array([[2.5, 0], [4, 0], [0, 0]])


def identity_autoencoder():
    network = AutoEncoder(2, (), 2)
    for half in (network.encoder, network.decoder):
        torch.nn.init.eye_(half.layers[0].weight)
    return network


@pytest.fixture
def spoiled_start(monkeypatch):
    def em(self, *_):
        spread = np.ones((3, 2)) if self.covariance == "diag" else np.tile(np.eye(2), (3, 1, 1))
        return {"weights": np.ones(3) / 3, "means": SPOILED, "covariances": 2 * spread}

    def kmeans(self, codes):
        self.cluster_centers_ = SPOILED.astype(np.float32)
        return self

    monkeypatch.setattr("wacbench.nn.em.EM.parameters", em)
    monkeypatch.setattr(sklearn.cluster.KMeans, "fit", kmeans)


CRITICS = {
    "warmup_steps": 200,
    "warmup_rate": 1e-2,
    "critic_rate": 1e-2,
    "batch_size": 128,
    "critic_hidden": (32, 32),
}


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        (DEC, {"max_steps": 400, "batch_size": 600}),
        (IDEC, {"max_steps": 400, "batch_size": 600, "rate": 1e-2}),
        (VaDE, {"epochs": 10, "mixture_rate": 5e-2, "rate": 1e-4}),
        (DiWaC, CRITICS | {"max_steps": 200, "rate": 1e-2}),
        (
            DiWaCLiteral,
            CRITICS | {"max_steps": 300, "rate": 1e-3, "critic_rate": 1e-3, "critic_hidden": (16,)},
        ),
        (GeWaC, CRITICS | {"max_steps": 500, "rate": 3e-3, "critic_rate": 3e-3, "critic_steps": 3}),
    ],
)
def test_a_spoiled_start_is_mended(spoiled_start, method, settings):
    estimator = small(method, hidden=(), code_size=2, **settings)
    estimator.fit(X, autoencoder=identity_autoencoder())
    assert accuracy(LABELS, estimator.start_labels_) < 0.93
    assert accuracy(LABELS, estimator.labels_) > 0.955


def test_gewac_draws_from_the_cluster_asked_for_in_the_datas_units():
    estimator = small(GeWaC, hidden=(), code_size=2, input_scale=0.5)
    estimator.fit(X, autoencoder=identity_autoencoder())
    for cluster in range(3):
        drawn = estimator.sample(cluster, 2000, random_state=0)
        members = X[estimator.labels_ == cluster]
        assert drawn.mean(axis=0) == pytest.approx(members.mean(axis=0), abs=0.15)
    with pytest.raises(ValueError, match="from 0 to 2"):
        estimator.sample(3)


@pytest.mark.parametrize(("proportions", "moves"), [("fixed", False), ("learned", True)])
def test_gewacs_proportions_move_only_when_learned(proportions, moves):
    before, after = (
        small(GeWaC, proportions=proportions, max_steps=steps).fit(blobs()[0]).model_.mixture.logits
        for steps in (0, 8)
    )
    assert torch.equal(before, after) != moves


def test_imsat_finds_the_groups_that_its_start_does_not():
    rows, labels = blobs()
    before, after = (small(IMSAT, epochs=n).fit_predict(rows) for n in (0, 20))
    assert accuracy(labels, before) < 0.8
    assert accuracy(labels, after) > 0.95


def test_gar_learns_to_tell_the_views():
    generator, labels, views = np.random.default_rng(0), np.arange(400) % 3, torch.arange(400) % 8
    patterns = generator.random((3, 64)) > 0.6
    rows = torch.tensor(0.8 * patterns[labels] + 0.2 * generator.random((400, 64))).float()
    settings = {"channels": 8, "dense_size": 128, "batch_size": 100, "epochs": 60, "rate": 3e-3}
    fitted = small(GAR, image_shape=(8, 8), **settings).fit(rows.numpy())
    outputs = fitted.model_.head(fitted.model_.trunk(viewed(rows.view(-1, 1, 8, 8), views)))
    told = outputs.view(-1, 8, 20).logsumexp(dim=2).argmax(dim=1)
    assert (told == views).float().mean() > 0.6
    assert accuracy(labels, fitted.labels_) > 0.95


def test_depict_mends_a_start_with_a_third_of_its_rows_at_random(monkeypatch):
    rows, labels = blobs()
    spoiled = np.where(np.arange(len(rows)) % 3, labels, np.random.default_rng(0).choice(3, 150))
    start = {"centres": np.eye(3, dtype=np.float32), "clusters": spoiled}
    monkeypatch.setattr(DEPICT, "_kmeans", lambda *_: start)
    settings = {"channels": 8, "rate": 1e-2, "pretrain_epochs": 0, "head_epochs": 6}
    fitted = small(DEPICT, image_shape=IMAGE_SHAPE, **settings).fit(rows)
    assert accuracy(labels, fitted.start_labels_) < 0.85
    assert accuracy(labels, fitted.labels_) > 0.95


def test_clustergan_generates_rows_near_the_data_and_reads_their_clusters_back():
    rows = blobs()[0]

    def measured(steps):
        settings = {"hidden": (32, 32), "critic_steps": 5, "rate": 3e-3}
        model = small(ClusterGAN, max_steps=steps, **settings).fit(rows).model_
        torch.manual_seed(0)
        noise, clusters = model.draw(300)
        drawn = model.generator(torch.cat([noise, clusters], dim=1))
        read = model.features(drawn)[:, 3:].argmax(dim=1) == clusters.argmax(dim=1)
        return torch.cdist(drawn, torch.tensor(rows)).amin(dim=1).mean(), read.float().mean()

    (far, _), (near, read) = measured(0), measured(300)
    assert near < far / 2
    assert read > 0.8
