import numpy as np
import pytest
import torch
from scipy.stats import rankdata

from wacbench.methods.diwac_plus.ranks import WithRanks

GENERATOR = np.random.default_rng(0)
TABLE = np.column_stack(
    [GENERATOR.lognormal(size=256), GENERATOR.integers(3, size=256), 5 * GENERATOR.random(256)]
)


def fitted(table):
    features = WithRanks(table.shape[1])
    features.fit(torch.tensor(table))
    return features


def test_ranks_are_scipys_in_their_columns_scale_and_with_the_tables_variance():
    expected = (rankdata(TABLE, axis=0) - 0.5) * TABLE.std(axis=0)
    expected *= np.sqrt(TABLE.var(axis=0).sum() / expected.var(axis=0).sum())
    assert fitted(TABLE)(torch.tensor(TABLE)).numpy() == pytest.approx(np.hstack([TABLE, expected]))


def test_a_new_value_beyond_all_others_ranks_just_beyond_them():
    features = fitted(TABLE)
    highest = features.ranks(torch.tensor(TABLE))[:, 0].max()
    assert highest < features.ranks(torch.full((1, 3), 1e9).double())[0, 0] < 1.01 * highest
