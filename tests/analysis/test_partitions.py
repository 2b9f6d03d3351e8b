from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from support.records import record
from wacbench.analysis.numbering import Numbering
from wacbench.analysis.partitions import recommended_partitions, recommended_seed
from wacbench.results.record import Result

GROUPS = np.repeat(np.arange(4, dtype=np.int32), [40, 30, 20, 10])


def noisy(seed, share, clusters=GROUPS):
    """Some rows move to any cluster, and then the numbers are permuted."""
    generator, k = np.random.default_rng(seed), clusters.max() + 1
    moved = generator.random(len(clusters)) < share
    changed = np.where(moved, generator.integers(k, size=len(clusters)), clusters)
    return generator.permutation(k).astype(np.int32)[changed]


def runs(method, partitions, k=4, accuracies=None):
    for seed, clusters in enumerate(partitions):
        found = record(accuracies[seed] if accuracies else 0.5, seed=seed, method=method)
        arrays = {} if clusters is None else {"clusters": np.asarray(clusters, np.int32)}
        yield Result(found, arrays).updated(job=found.job.model_copy(update={"n_clusters": k}))


@pytest.mark.parametrize("seed", range(4))
def test_the_recommended_seed_has_the_highest_mean_ari_whatever_the_accuracies(seed):
    found = [noisy(10 * seed + n, share) for n, share in enumerate([0.5, 0.3, 0.2, 0.25, 0.6])]
    totals = [sum(adjusted_rand_score(one, other) for other in found) for one in found]
    for accuracies in ([1, 0, 0, 0, 0], [0, 0, 0, 0, 1]):
        (partition,) = recommended_partitions(runs("a", found, accuracies=accuracies))
        assert partition.seed == np.argmax(totals)


def test_runs_that_lack_clusters_are_passed_over_however_well_they_agree():
    collapsed = GROUPS // 2
    assert recommended_seed({0: collapsed, 1: collapsed, 2: collapsed, 3: noisy(0, 0.3)}, 4) == 3
    assert recommended_seed({7: collapsed, 5: collapsed}, 4) == 5


@pytest.mark.parametrize("seed", range(4))
def test_no_other_numbering_gives_more_rows_their_earlier_number(seed):
    earlier, clusters = [noisy(seed, 0.6), noisy(seed + 10, 0.6)], noisy(seed + 20, 0.6)
    numbering = Numbering(len(GROUPS))
    for partition in earlier:
        numbering.add(partition)
    renumbered = numbering.renumbered(clusters, 4)
    best = max(np.sum(np.array(order)[clusters] == earlier) for order in permutations(range(4)))
    assert np.sum(renumbered == earlier) == best
    assert adjusted_rand_score(renumbered, clusters) == 1


def test_all_seeds_and_methods_take_the_numbers_of_the_first_method():
    first = noisy(0, 0)
    given = [*runs("a", [first, None, noisy(1, 0)]), *runs("b", [noisy(2, 0), 7 * noisy(3, 0)])]
    a, b = recommended_partitions(given)
    assert (list(a.runs), list(b.runs)) == ([0, 2], [0, 1])
    for partition in (a, b):
        for seed, clusters in partition.runs.items():
            assert clusters.tolist() == first.tolist()
            own = partition.own_numbers(seed)
            assert [own[number] for number in clusters] == partition.stored[seed].tolist()


def test_a_finer_partition_takes_up_a_coarser_ones_numbers_and_noise_stays():
    coarse, fine = np.array([1, 1, 0, 0])[GROUPS], np.where(np.arange(100) < 3, -1, noisy(0, 0))
    a, b = recommended_partitions([*runs("fine", [fine]), *runs("coarse", [coarse], k=2)])
    assert b.clusters.tolist() == coarse.tolist()
    assert a.clusters[[0, 3, 70]].tolist() == [-1, 1, 0]
    assert set(a.clusters) == {-1, 0, 1, 2, 3}


def test_methods_are_numbered_alike_after_one_that_collapsed():
    given = [[np.zeros(100)], [np.full(100, -1)], [noisy(1, 0)], [noisy(2, 0)]]
    found = recommended_partitions(r for n, its in enumerate(given) for r in runs(str(n), its))
    assert found[2].clusters.tolist() == found[3].clusters.tolist()
    assert set(found[1].clusters) == {-1}


def test_a_rows_agreement_is_the_share_of_the_other_seeds_that_keep_it_in_its_cluster():
    once, twice = GROUPS.copy(), GROUPS.copy()
    once[0], twice[[0, 50]] = 1, 2
    given = [GROUPS, 3 - GROUPS, GROUPS, 3 - once, twice]
    several, single = recommended_partitions([*runs("a", given), *runs("b", [GROUPS])])
    expected = np.ones(100)
    expected[[0, 50]] = 2 / 4, 3 / 4
    assert several.agreement().tolist() == expected.tolist()
    assert single.agreement() is None


def test_more_clusters_than_can_be_matched_stay_apart():
    singletons = np.random.default_rng(0).permutation(1500)
    (partition,) = recommended_partitions(runs("a", [singletons, singletons[::-1]]))
    assert [sorted(run) for run in partition.runs.values()] == [list(range(1500))] * 2
