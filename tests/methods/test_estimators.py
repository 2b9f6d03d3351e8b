"""What every method promises."""

import copy

import numpy as np
import pytest
import scipy.sparse
import torch
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from support.estimators import ALL, DEEP, REFINING, Interrupted, MemoryMonitor, blobs, small
from wacbench.methods import AEGMM, DEC, GMM, DiWaC, GeWaC, VaDE
from wacbench.metrics import accuracy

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
    with pytest.raises(ValueError, match="expecting 8 features"):
        estimator.predict(X[:, :4])


@pytest.mark.parametrize("method", ALL)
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
        (X, {"n_clusters": 0}, "n_clusters must be a whole number"),
    ],
)
def test_bad_input_is_refused(method, rows, settings, message):
    with pytest.raises(ValueError, match=message):
        small(method, **settings).fit(rows)


@pytest.mark.parametrize("method", DEEP)
def test_the_seed_alone_decides_and_the_callers_stream_is_untouched(method):
    first = small(method).fit(X).predict_proba(X)
    torch.rand(3)
    before = torch.get_rng_state()
    assert np.array_equal(small(method).fit(X).predict_proba(X), first)
    assert torch.equal(torch.get_rng_state(), before)
    assert not np.array_equal(small(method, random_state=1).fit(X).predict_proba(X), first)


@pytest.mark.parametrize("method", DEEP)
def test_a_shared_autoencoder_equals_an_own_one_and_is_left_unchanged(method):
    shared = small(AEGMM).pretrain(X)
    before = copy.deepcopy(shared.state_dict())
    found = small(method).fit(X, autoencoder=shared).predict_proba(X)
    assert np.array_equal(found, small(method).fit(X).predict_proba(X))
    torch.testing.assert_close(shared.state_dict(), before, rtol=0, atol=0)


@pytest.mark.parametrize(
    "estimator",
    [*map(small, DEEP), small(DEC, pretrain_recipe="layer-wise", pretrain_layer_steps=7)],
    ids=lambda estimator: type(estimator).__name__,
)
def test_a_fit_resumed_from_any_checkpoint_is_exact(estimator):
    whole = MemoryMonitor()
    expected = clone(estimator).fit(X, monitor=whole).model_.state_dict()
    for saves in range(1, whole.saves + 1):
        first = MemoryMonitor(interrupt_after=saves)
        with pytest.raises(Interrupted):
            clone(estimator).fit(X, monitor=first)
        second = MemoryMonitor(first.stored)
        resumed = clone(estimator).fit(X, monitor=second).model_.state_dict()
        torch.testing.assert_close(resumed, expected, rtol=0, atol=0)
        assert first.losses + second.losses == whole.losses


@pytest.mark.parametrize("method", REFINING)
def test_the_steps_taken_are_the_steps_planned(method):
    estimator = small(method).fit(X)
    planned = estimator._planned_steps(len(X)) + estimator._pretraining().planned_steps(len(X))
    assert estimator.fit_facts_["steps"] == planned


@pytest.mark.parametrize("method", [DEC, DiWaC, GeWaC])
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
