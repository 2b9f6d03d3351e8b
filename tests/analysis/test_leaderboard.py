import csv
from itertools import combinations

import numpy as np
import pytest

from support.records import record
from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import rankings, where_rivals_have_run
from wacbench.cards.methods import MethodCard
from wacbench.datasets.card import dataset_card
from wacbench.report.leaderboard import standing_table, write_leaderboard
from wacbench.report.leaderboard_plots import plots

SCORES = {
    "ecoli": {"a": 0.9, "b": 0.8, "c": 0.1},
    "wdbc": {"a": 0.5, "b": 0.5, "c": 0.2},
    "jain": {"a": 0.3, "b": 0.9, "c": 0.6},
}


def cells_of(scores, planned=None, **cards):
    runs = [
        record(acc, dataset=dataset, method=method, seed=seed, ari=acc)
        for dataset, row in scores.items()
        for method, accuracies in row.items()
        for seed, acc in enumerate(accuracies if isinstance(accuracies, list) else [accuracies])
    ]
    methods = {name: MethodCard(title=name) for name in "abc"} | cards
    return Cells(runs, "cpu", {name: dataset_card(name) for name in scores}, methods, planned)


def overall(scores, **options):
    return next(rankings(cells_of(scores, **options)))


def test_ranks_means_and_shortfalls_worked_out_by_hand():
    found = {ranking.scope: ranking for ranking in rankings(cells_of(SCORES))}
    assert list(found) == ["all", "development", "test", "tables", "shapes"]
    summary = found["all"].summary
    assert summary["mean_rank"].to_dict() == pytest.approx({"b": 4.5 / 3, "a": 5.5 / 3, "c": 8 / 3})
    assert summary["worst_shortfall"].tolist() == pytest.approx([0.1, 0.6, 0.8])
    assert summary["acc"].tolist() == pytest.approx([2.2 / 3, 1.7 / 3, 0.3])
    assert found["test"].summary["mean_rank"].to_dict() == {"b": 1.25, "a": 2.25, "c": 2.5}


def test_one_methods_standing_worked_out_by_hand():
    cells = cells_of(SCORES)
    rows = standing_table(list(rankings(cells)), cells, "a").rows
    jain = dataset_card("jain").title
    assert rows[0][1:] == ["2 of 3", "1.83", "56.7", "b", "-16.7", f"60.0, on {jain}"]
    assert rows[1][1:] == ["1 of 3", "1.00", "90.0", "b", "+10.0", "None"]


def test_the_tests_on_a_clean_sweep():
    names = ["ecoli", "wdbc", "jain", "yeast", "d31", "compound", "segment"]
    scores = {
        name: {"a": 0.9, "b": 0.5 - n / 50, "c": 0.3 - n / 25} for n, name in enumerate(names)
    }
    ranking = overall(scores)
    # Friedman's statistic is 2N for three methods, and chi-square with two degrees has exp(-x/2).
    assert ranking.friedman_p() == pytest.approx(np.exp(-7))
    assert ranking.wilcoxon_p().loc["a", "b"] == pytest.approx(3 * 2 / 2**7)


@pytest.mark.parametrize("seed", range(5))
def test_failing_never_improves_a_rank(seed):
    random = np.random.default_rng(seed)
    scores = {d: {m: random.random(3).tolist() for m in "abc"} for d in SCORES}
    before = overall(scores).summary.loc["a"]
    for dataset, runs in ((d, row["a"]) for d, row in scores.items()):
        spoiled = [None if acc == min(runs) else acc for acc in runs]
        after = overall(scores | {dataset: scores[dataset] | {"a": spoiled}}).summary.loc["a"]
        assert after.mean_rank >= before.mean_rank
        assert (after.acc < before.acc, after.failed) == (True, 1)


def test_a_missing_cell_or_seed_gives_no_rank_and_a_data_set_too_large_the_last():
    without = SCORES | {"wdbc": {"a": 0.5, "b": 0.5}}
    assert overall(without).unranked == ["c"]
    assert overall(SCORES, planned={("jain", "c"): 2}).unranked == ["c"]
    limited = overall(without, c=MethodCard(title="c", max_rows=400))
    assert (limited.unranked, limited.accuracy.loc["c", "wdbc"]) == ([], 0)


def test_only_the_references_methods_decide_which_data_sets_count():
    scores = SCORES | {"yeast": {"a": 0.1, "c": 0.9}, "ecoli": {"a": 0.9, "b": 0.8}}
    ranking = next(rankings(where_rivals_have_run(cells_of(scores), ["a", "b"], seeds=1)))
    assert (list(ranking.accuracy), ranking.unranked) == (["ecoli", "wdbc", "jain"], ["c"])


def test_pretrained_features_have_their_own_track_and_names_stay_text(tmp_path):
    scores = SCORES | {"agnews--all-minilm-l6-v2": {"a": 0.1, "b": 0.2, "c": 0.9}}
    write_leaderboard(tmp_path, cells_of(scores, a=MethodCard(title="<b>$\\oops$")))
    with (tmp_path / "leaderboard.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if (row["scope"], row["place"]) == ("all", "1")]
    assert [(row["track"], row["method"], row["datasets"]) for row in rows] == [
        ("raw", "b", "3"),
        ("pretrained", "c", "1"),
    ]
    page = (tmp_path / "leaderboard.html").read_text()
    assert ("<b>" in page, page.count("<img")) == (False, 5)


def test_close_dots_keep_their_names_apart_and_seconds_are_plain_numbers():
    cells = cells_of({"ecoli": {"a": 0.9, "b": 0.501, "c": 0.5}})
    figure = {name: figure for name, _, figure in plots(next(rankings(cells)), cells)}["time"]
    figure.draw_without_rendering()
    (axes,) = figure.axes
    assert [name.get_text() for name in axes.texts] == ["a", "b", "c"]
    boxes = [name.get_window_extent() for name in axes.texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    ticks = axes.get_xticklabels()
    assert [float(tick.get_text()) for tick in ticks] == pytest.approx(axes.get_xticks())
