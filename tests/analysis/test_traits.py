from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from wacbench.analysis.traits import of_sparse, of_table, of_words

GROUPS = np.arange(600) % 3


def by_name(conditions, rows):
    return {(t.name, t.kind): t for t in conditions.traits(np.flatnonzero(rows))}


def mixed_table(seed):
    generator = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "mass": np.exp(generator.normal(3 * GROUPS, 1)),
            "noise": generator.normal(size=600),
            "constant": 7.0,
            "city": np.where(GROUPS == 0, generator.choice(["Oslo", "Bergen"], 600), "Rome"),
            "coin": generator.choice(["heads", "tails"], 600),
            "income": np.where(GROUPS == 2, np.nan, generator.normal(size=600)),
        }
    )
    return table.mask(generator.random(table.shape) < 0.05)


@pytest.mark.parametrize("seed", range(3))
def test_every_share_and_median_is_what_pandas_counts(seed):
    table = mixed_table(seed)
    for group in range(3):
        inside = group == GROUPS
        traits = of_table(table).traits(np.flatnonzero(inside))
        assert len(traits) >= 2
        for trait in traits:
            column = table[trait.name]
            met = column.isna() if trait.kind == "missing" else column.isin(trait.categories)
            if found := trait.range:
                met = column.between(found.low, found.high)
                medians = column[inside].median(), column.median()
                assert (found.median, found.median_of_all) == pytest.approx(medians)
            shares = met[inside].mean(), met[~inside].mean()
            assert (trait.share, trait.share_of_others) == pytest.approx(shares)
        assert [t.lead for t in traits] == sorted((t.lead for t in traits), reverse=True)


def test_the_traits_are_those_that_were_planted_and_no_others():
    conditions = of_table(mixed_table(0))
    low, middle, high = (by_name(conditions, group == GROUPS) for group in range(3))
    assert set(low) == {("mass", "low"), ("city", "category"), ("income", "present")}
    assert set(middle) == {("mass", "middle"), ("city", "category"), ("income", "present")}
    assert set(high) == {("mass", "high"), ("city", "category"), ("income", "missing")}
    assert set(low["city", "category"].categories) == {"Oslo", "Bergen"}


@pytest.mark.parametrize("seed", range(3))
def test_no_range_of_a_short_column_leads_more(seed):
    inside = np.arange(30) < 12
    values = np.random.default_rng(seed).normal(0, np.where(inside, 0.4, 9)).round(1)
    (trait,) = of_table(pd.DataFrame({"x": values})).traits(np.flatnonzero(inside))
    ranges = combinations_with_replacement(sorted(values), 2)
    met = [(low <= values) & (values <= high) for low, high in ranges]
    assert trait.lead == pytest.approx(max(m[inside].mean() - m[~inside].mean() for m in met))


@pytest.mark.parametrize(("usual", "rare", "kind"), [(0, 1, "high"), (1, 0, "low")])
def test_a_rare_value_is_found_among_many_equal_ones(usual, rare, kind):
    table = pd.DataFrame({"flag": [rare] * 3 + [usual] * 997, "empty": np.nan})
    (trait,) = of_table(table).traits(np.arange(3))
    assert (trait.kind, trait.range.low, trait.range.high, trait.lead) == (kind, rare, rare, 1)


def test_a_cluster_of_all_rows_or_of_none_has_no_traits():
    conditions = of_table(mixed_table(0))
    assert conditions.traits(np.arange(600)) == conditions.traits(np.arange(0)) == []


def test_a_word_tells_by_the_texts_that_have_it_and_not_by_how_often():
    counts = np.zeros((600, 3))
    counts[:, 0], counts[0:300:3, 1], counts[0, 2] = 1 + 9 * (GROUPS == 0), 1, 500
    conditions = of_words(["said", "rain", "spam"], scipy.sparse.csr_matrix(counts))
    (trait,) = by_name(conditions, GROUPS == 0).values()
    assert (trait.name, trait.share, trait.share_of_others) == ("rain", 0.5, 0)


def test_a_sparse_matrixs_filled_columns_are_numbers():
    X = scipy.sparse.csr_matrix(np.column_stack([-1.0 * (GROUPS == 2), 1 + GROUPS]))
    found = by_name(of_sparse(["rare", "filled"], X), GROUPS == 2)
    assert set(found) == {("rare", "non-zero"), ("filled", "high")}
