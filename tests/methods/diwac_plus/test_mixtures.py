import numpy as np
import pytest
import scipy.sparse
from sklearn.datasets import make_blobs
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import MultinomialNB

from wacbench.methods.diwac_plus import mixtures
from wacbench.metrics import accuracy

ROWS, LABELS = make_blobs([90, 40, 20], 4, cluster_std=4, random_state=0)


def test_tied_gaussians_end_where_scikit_learns_do(monkeypatch):
    monkeypatch.setattr(mixtures, "VARIANCE_FLOOR", 0)
    evidence, tau = mixtures.tied_gaussians(ROWS, np.eye(3)[LABELS], steps=300)
    means = [ROWS[k == LABELS].mean(axis=0) for k in range(3)]
    options = {"covariance_type": "tied", "tol": 1e-12, "max_iter": 1000, "random_state": 0}
    other = GaussianMixture(3, means_init=means, **options).fit(ROWS)
    assert evidence == pytest.approx(other.score(ROWS))
    assert tau == pytest.approx(other.predict_proba(ROWS), abs=1e-4)


def test_a_step_of_the_multinomials_is_naive_bayes():
    words = scipy.sparse.random_array((150, 12), density=0.4, format="csr", rng=0)
    floor = mixtures.WORD_FLOOR * words.sum() / 36
    other = MultinomialNB(alpha=floor).fit(words, LABELS)
    tau = mixtures.multinomials(words, np.eye(3)[LABELS], steps=1)[1]
    assert tau == pytest.approx(other.predict_proba(mixtures.WORD_WEIGHT * words))


def test_a_tables_em_does_not_end_on_a_column_of_two_values():
    generator = np.random.default_rng(100)
    labels, coin = generator.integers(2, size=(2, 600))
    table = np.column_stack([2 * coin, generator.normal(size=(600, 4)) + 1.5 * labels[:, None]])
    start = np.eye(2)[np.where(generator.random(600) < 0.48, coin, labels)]
    assert accuracy(coin, mixtures.tied_gaussians(table, start)[1].argmax(axis=1)) == 1
    assert accuracy(labels, mixtures.table_gaussians(table, start)[1].argmax(axis=1)) > 0.8


@pytest.mark.parametrize("mixture", [mixtures.tied_gaussians, mixtures.full_gaussians])
def test_the_likeliest_start_wins_even_beside_one_with_an_empty_cluster(mixture):
    starts = [LABELS.clip(max=1), LABELS, np.zeros_like(LABELS)]
    parted = ROWS + 20 * np.eye(4)[LABELS]
    assert accuracy(LABELS, mixtures.likeliest(mixture, parted, starts, 3)) == 1
