"""What every method promises."""

import copy
import os
import re
import subprocess
import sys

import numpy as np
import pytest
import scipy.sparse
import torch
from scipy.cluster.hierarchy import fcluster, ward
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from support.estimators import (
    ALL,
    DEEP,
    FOR_IMAGES,
    IMAGE_SHAPE,
    N_FEATURES,
    NEURAL,
    REFINING,
    STANDALONE,
    MemoryMonitor,
    blobs,
    small,
)
from wacbench.methods import (
    AEGMM,
    DCN,
    DEC,
    DEPICT,
    GAR,
    GMM,
    IDEC,
    N2D,
    ClusterGAN,
    DiWaC,
    DiWaCPlus,
    GeWaC,
    UMAPKMeans,
    VaDE,
)
from wacbench.metrics import accuracy
from wacbench.models import load_model, save_model

X, LABELS = blobs()


@pytest.mark.parametrize("method", ALL)
def test_the_scikit_learn_interface(method):
    estimator = small(method)
    with pytest.raises(NotFittedError):
        estimator.predict(X)
    clusters = estimator.fit_predict(X[:120])
    assert np.array_equal(clusters, estimator.predict(X[:120]))
    assert np.array_equal(clusters, clone(estimator).fit(X[:120].tolist()).labels_)
    assert estimator.predict(X[120:]).shape == (30,)
    assert estimator.predict(X[120:121]) == estimator.predict(X[120:])[0]
    if hasattr(estimator, "predict_proba"):
        posteriors = estimator.predict_proba(X[120:])
        assert posteriors.sum(axis=1) == pytest.approx(1, abs=1e-5)
        assert np.array_equal(posteriors.argmax(axis=1), estimator.predict(X[120:]))
    if method in (*DEEP, DEPICT, GAR, ClusterGAN, UMAPKMeans) or hasattr(estimator, "transform"):
        codes = estimator.transform(X[120:])
        assert len(codes) == 30
        assert estimator.transform(X[120:121]) == pytest.approx(codes[:1], abs=1e-5)
    with pytest.raises(ValueError, match=f"expecting {N_FEATURES} features"):
        estimator.predict(X[:, :4])


@pytest.mark.parametrize("method", ALL)
def test_every_parameter_and_fitted_attribute_is_documented(method):
    parameters, attributes = method.__doc__.split("\nAttributes\n")
    documented = dict(re.findall(r"^(\w+) : default=(.*)\n    \S", parameters, re.MULTILINE))
    assert documented == {name: repr(value) for name, value in method().get_params().items()}
    fitted = small(method).fit(X)
    names = {name for name in vars(fitted) if name.endswith("_")}
    assert names <= set(re.findall(r"^(\w+)\n    \S", attributes, re.MULTILINE))


# The others need longer schedules, and get them in test_learning.py.
@pytest.mark.parametrize("method", [method for method in ALL if method not in STANDALONE])
def test_plain_groups_are_found_inside_a_pipeline(method):
    settings = {"pretrain_epochs": 60, "code_size": 2} if method in DEEP else {}
    pipeline = make_pipeline(MinMaxScaler((-3, 3)), small(method, **settings))
    assert accuracy(LABELS, pipeline.fit_predict(X)) > 0.95


@pytest.mark.parametrize("method", ALL)
def test_sparse_input_gives_the_same_clusters(method):
    thinned = np.where(X > 0.4, X, 0)
    sparse = small(method).fit_predict(scipy.sparse.csc_array(thinned))
    assert np.array_equal(sparse, small(method).fit_predict(thinned))


@pytest.mark.parametrize("method", ALL)
@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        (X[:2], {}, "too few rows"),
        (X * np.nan, {}, "NaN"),
        (X, {"n_clusters": 0}, "'n_clusters' parameter .* must be an int"),
    ],
)
def test_bad_input_is_refused(method, rows, settings, message):
    with pytest.raises(ValueError, match=message):
        small(method, **settings).fit(rows)


@pytest.mark.parametrize("method", NEURAL)
def test_the_seed_alone_decides_and_the_callers_stream_is_untouched(method):
    def scores(seed):
        return small(method, random_state=seed).fit(X).model_(torch.tensor(X))

    first = scores(0)
    torch.rand(3)
    before = torch.get_rng_state()
    assert torch.equal(scores(0), first)
    assert torch.equal(torch.get_rng_state(), before)
    assert not torch.equal(scores(1), first)


@pytest.mark.parametrize("method", DEEP)
def test_a_shared_autoencoder_equals_an_own_one_and_is_left_unchanged(method):
    shared = small(AEGMM).pretrain(X)
    before = copy.deepcopy(shared.state_dict())
    found = small(method).fit(X, autoencoder=shared).model_(torch.tensor(X))
    assert torch.equal(found, small(method).fit(X).model_(torch.tensor(X)))
    torch.testing.assert_close(shared.state_dict(), before, rtol=0, atol=0)


@pytest.mark.parametrize(
    "estimator",
    [
        *map(small, NEURAL),
        small(DEC, pretrain_recipe="layer-wise", pretrain_layer_steps=7),
        small(IDEC, optimiser="sgd"),
        small(ClusterGAN, image_shape=IMAGE_SHAPE, max_steps=8),
        small(DiWaCPlus, kind="images", image_shape=IMAGE_SHAPE, search=True),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_a_fit_resumed_from_any_checkpoint_is_exact(estimator):
    whole = MemoryMonitor()
    expected = clone(estimator).fit(X, monitor=whole).model_.state_dict()
    assert len(whole.remains) > 2
    for stored, losses_so_far in whole.remains:
        second = MemoryMonitor(stored)
        resumed = clone(estimator).fit(X, monitor=second).model_.state_dict()
        torch.testing.assert_close(resumed, expected, rtol=0, atol=0)
        assert losses_so_far + second.losses == whole.losses


@pytest.mark.parametrize("method", [*REFINING, *STANDALONE])
def test_the_steps_taken_are_the_steps_planned(method):
    estimator = small(method).fit(X)
    planned = estimator._planned_steps(len(X))
    if method in DEEP:
        planned += estimator._pretraining().planned_steps(len(X))
    assert estimator.fit_facts_["steps"] == planned


@pytest.mark.parametrize("method", [DEC, IDEC, DiWaC, GeWaC])
def test_training_stops_once_the_assignments_stand_still(method):
    facts = small(method, tolerance=0.5, rate=1e-9).fit(X).fit_facts_
    assert (facts["stopped_because"], facts["stages"][-1]["steps"]) == ("assignments stable", 8)


@pytest.mark.parametrize("method", [DiWaC, GeWaC])
def test_the_start_is_ae_gmms_result(method):
    assert np.array_equal(small(method).fit(X).start_labels_, small(AEGMM).fit_predict(X))


def test_a_non_finite_loss_names_its_stage():
    with pytest.raises(FloatingPointError, match="non-finite loss in stage pretrain"):
        small(AEGMM, pretrain_rate=1e30).fit(X)


def test_cross_entropy_needs_inputs_from_0_to_1():
    with pytest.raises(ValueError, match="set input_scale"):
        small(VaDE, reconstruction="cross-entropy").fit(255 * X)


def test_em_records_its_subsample():
    for method in (GMM, AEGMM):
        fitted = small(method, em_rows=50).fit(X)
        assert (fitted.fit_facts_["em_rows"], len(fitted.labels_)) == (50, len(X))


def test_transform_gives_the_codes_that_are_clustered(tmp_path):
    shared = small(AEGMM).pretrain(X)
    assert np.array_equal(small(AEGMM).fit_transform(X, autoencoder=shared), shared.encode(X))
    fitted = small(DEC, rate=1.0).fit(X, autoencoder=shared)
    codes, centres = fitted.transform(X), fitted.model_.centres.detach().numpy()
    assert not np.allclose(codes, shared.encode(X), atol=1e-3)
    assert np.array_equal(cdist(codes, centres).argmin(axis=1), fitted.labels_)
    save_model(fitted, tmp_path / "dec")
    assert np.array_equal(load_model(tmp_path / "dec", "cpu").transform(X), codes)


def test_idec_starts_where_dec_does():
    assert np.array_equal(small(IDEC).fit(X).start_labels_, small(DEC).fit(X).start_labels_)


@pytest.mark.parametrize("init", ["gmm", "ward", "spectral"])
def test_another_initial_clustering_gives_the_first_centres(init):
    noise = np.random.default_rng(0).random((90, N_FEATURES), np.float32)
    fitted = small(DEC, init=init, max_steps=0, input_scale=20).fit(noise)
    codes, centres = fitted.transform(noise), fitted.model_.centres.detach().numpy()
    kmeans = small(DEC, max_steps=0, input_scale=20).fit(noise).model_.centres.detach().numpy()
    assert not np.allclose(np.sort(centres, axis=0), np.sort(kmeans, axis=0), atol=1e-3)
    assert np.array_equal(fitted.start_labels_, cdist(codes, centres).argmin(axis=1))
    if init == "ward":
        groups = fcluster(ward(codes), 3, "maxclust")
        means = [codes[groups == group].mean(axis=0) for group in (1, 2, 3)]
        assert np.sort(centres, axis=0) == pytest.approx(np.sort(means, axis=0), abs=1e-4)
    untrained = {"channels": 8, "pretrain_epochs": 0, "epochs": 0}
    assert accuracy(LABELS, small(DEPICT, init=init, **untrained).fit(X).start_labels_) > 0.95


@pytest.mark.parametrize("method", [DEC, IDEC, DCN])
def test_a_given_start_gives_the_first_centres(method):
    start = np.arange(len(X)) % 4 * 2 - 1
    fitted = small(method, max_steps=0).fit(X, start=start)
    means = [fitted.transform(X)[start == cluster].mean(axis=0) for cluster in (1, 3, 5)]
    assert fitted.model_.centres.detach().numpy() == pytest.approx(np.array(means), abs=1e-5)
    for wrong, message in (start[1:], "for each of the 150 rows"), (start + 1, "has 4 clusters"):
        with pytest.raises(ValueError, match=message):
            small(method).fit(X, start=wrong)


@pytest.mark.parametrize("method", FOR_IMAGES)
@pytest.mark.parametrize(
    ("shape", "message"),
    [
        (None, "is for images"),
        ((5, 5), "does not fit rows of 20"),
        ((2, 10), "at least 4 pixels"),
        ((4, 5, 1), "a height and a width"),
    ],
)
def test_a_wrong_image_shape_is_refused(method, shape, message):
    with pytest.raises(ValueError, match=message):
        small(method, image_shape=shape).fit(X)


@pytest.mark.parametrize("method", [*FOR_IMAGES, ClusterGAN, DiWaCPlus])
@pytest.mark.parametrize("shape", [(4, 4), (5, 7), (10, 6), (9, 9)])
def test_images_of_any_shape(method, shape):
    images = blobs(40, shape[0] * shape[1])[0]
    settings = {"kind": "images"} if method is DiWaCPlus else {}
    assert len(small(method, image_shape=shape, **settings).fit_predict(images)) == len(images)


@pytest.mark.parametrize("method", [DEPICT, ClusterGAN])
def test_a_decoder_of_pixels_needs_inputs_from_0_to_1(method):
    with pytest.raises(ValueError, match="set input_scale"):
        small(method, image_shape=IMAGE_SHAPE).fit(255 * X)


def test_n2d_places_the_rows_that_it_did_not_map():
    fitted = small(N2D, umap_rows=60, neighbours=10, pretrain_epochs=60).fit(X)
    assert len(fitted.model_[1].coordinates) == fitted.fit_facts_["umap_rows"] == 60
    assert accuracy(LABELS, fitted.labels_) > 0.95


def test_n2d_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "umap", None)
    with pytest.raises(ImportError, match=r"extra \[n2d\]"):
        small(N2D).fit(X)


def test_n2d_leaves_the_number_of_threads_alone():
    """In a process of its own, since Numba starts its threads only once."""
    script = (
        "from support import little_compiling; little_compiling.apply(); "
        "import numpy, torch, wacbench.methods as m; torch.set_num_threads(1); "
        "m.N2D(2, hidden=(4,), pretrain_epochs=1, umap_epochs=11).fit(numpy.eye(30)); "
        "print(torch.get_num_threads())"
    )
    variables = os.environ | {"NUMBA_NUM_THREADS": "3", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
    assert printed.split()[-1] == "1"
