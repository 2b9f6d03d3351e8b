import csv
from itertools import combinations

import numpy as np
import pytest
from matplotlib.text import Text

from support.records import record
from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import rankings, where_rivals_have_run
from wacbench.cards.methods import MethodCard
from wacbench.cards.tuning import Tuned
from wacbench.datasets.card import dataset_card
from wacbench.report.leaderboard import write_leaderboard
from wacbench.report.leaderboard_plots import plots
from wacbench.report.leaderboard_tables import match_tables, ranking_table, standing_table

SCORES = {
    "ecoli": {"a": 0.9, "b": 0.8, "c": 0.1},
    "banknote": {"a": 0.5, "b": 0.5, "c": 0.2},
    "hepta": {"a": 0.3, "b": 0.9, "c": 0.6},
}


def cells_of(scores, planned=None, borrowed="", **cards):
    runs = [
        record(acc, dataset=dataset, method=method, seed=seed, ari=acc).model_copy(
            update={"source": "reference" if method in borrowed else "run"}
        )
        for dataset, row in scores.items()
        for method, accuracies in row.items()
        for seed, acc in enumerate(accuracies if isinstance(accuracies, list) else [accuracies])
    ]
    methods = {name: MethodCard(title=name) for name in "abc"} | cards
    return Cells(runs, "cpu", {name: dataset_card(name) for name in scores}, methods, planned)


def overall(scores, **options):
    return of_all(cells_of(scores, **options))


def of_all(cells):
    return next(ranking for ranking in rankings(cells) if ranking.scope == "all")


def test_ranks_means_and_shortfalls_worked_out_by_hand():
    found = {ranking.scope: ranking for ranking in rankings(cells_of(SCORES))}
    assert list(found) == [
        *("test", "test tables", "test shapes", "development", "development tables"),
        *("all", "tables", "shapes"),
    ]
    assert [scope for scope, ranking in found.items() if ranking.is_headline] == ["test"]
    summary = found["all"].summary
    assert summary["mean_rank"].to_dict() == pytest.approx({"b": 4.5 / 3, "a": 5.5 / 3, "c": 8 / 3})
    assert summary["worst_shortfall"].tolist() == pytest.approx([0.1, 0.6, 0.8])
    assert summary["acc"].tolist() == pytest.approx([2.2 / 3, 1.7 / 3, 0.3])
    assert found["test"].summary["mean_rank"].to_dict() == {"b": 1.25, "a": 2.25, "c": 2.5}


def test_one_methods_standing_worked_out_by_hand():
    cells = cells_of(SCORES)
    rows = standing_table(list(rankings(cells)), cells, "a", baseline="c").rows
    rows = [rows[5], rows[3]]
    hepta = dataset_card("hepta").title
    assert rows[0][1:] == [
        "2 of 3",
        "1.83",
        "56.7",
        "b (1 seed, untuned)",
        "-16.7",
        f"30.0, on {hepta}",
    ]
    assert rows[1][1:] == ["1 of 3", "1.00", "90.0", "b (1 seed, untuned)", "+10.0", "Nowhere"]


def test_the_tests_on_a_clean_sweep():
    names = ["ecoli", "banknote", "hepta", "yeast", "d31", "compound", "segment"]
    scores = {
        name: {"a": 0.9, "b": 0.5 - n / 50, "c": 0.3 - n / 25} for n, name in enumerate(names)
    }
    ranking = overall(scores)
    # Friedman's statistic is 2N for three methods, and chi-square with two degrees has exp(-x/2).
    assert ranking.friedman_p() == pytest.approx(np.exp(-7))
    assert ranking.field_matches[0].p_holm == pytest.approx(3 * 2 / 2**7)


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
    without = SCORES | {"banknote": {"a": 0.5, "b": 0.5}}
    assert overall(without).unranked == ["c"]
    assert overall(SCORES, planned={("hepta", "c"): 2}).unranked == ["c"]
    limited = overall(without, c=MethodCard(title="c", max_rows=400))
    assert (limited.unranked, limited.ari.loc["c", "banknote"]) == ([], -0.5)


def test_only_the_references_methods_decide_which_data_sets_count():
    scores = SCORES | {"yeast": {"a": 0.1, "c": 0.9}, "ecoli": {"a": 0.9, "b": 0.8}}
    ranking = of_all(where_rivals_have_run(cells_of(scores), ["a", "b"], seeds=1))
    assert (list(ranking.ari), ranking.unranked) == (["ecoli", "banknote", "hepta"], ["c"])


def test_a_rival_that_lacks_a_data_set_takes_it_from_no_other_method():
    cells = cells_of(SCORES | {"ecoli": {"a": 0.9, "b": 0.8}})
    found = {r.scope: r for r in rankings(where_rivals_have_run(cells, "abc", seeds=1))}
    assert (list(found["all"].ari), found["all"].unranked) == (list(SCORES), ["c"])
    assert found["test"].unranked == []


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
    assert [name.get_text()[0] for name in axes.texts] == ["a", "b", "c"]
    boxes = [name.get_window_extent() for name in axes.texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    ticks = axes.get_xticklabels()
    assert [float(tick.get_text()) for tick in ticks] == pytest.approx(axes.get_xticks())


def own(title, estimator="mine:Mine", **keys):
    return MethodCard(**{"title": title, "class": estimator, "folder": "."} | keys)


def test_one_giant_cluster_does_not_win_by_its_accuracy():
    runs = [
        record(0.9, dataset="pulsar", method="a", ari=0.0),
        record(0.7, dataset="pulsar", method="b", ari=0.3),
    ]
    cards = {name: MethodCard(title=name) for name in "ab"}
    cells = Cells(runs, "cpu", {"pulsar": dataset_card("pulsar")}, cards)
    assert next(rankings(cells)).places.to_dict() == {"b": 1, "a": 2}


@pytest.mark.parametrize("borrowed", ["", "abc"])
@pytest.mark.parametrize("seed", range(5))
def test_more_variants_move_no_other_rank_and_do_not_lift_their_method(seed, borrowed):
    random = np.random.default_rng(seed)
    scores = {d: {m: random.random() for m in [*"abc", "mine", *"vwxyz"]} for d in SCORES}
    alone = overall(scores, borrowed=borrowed, mine=own("Mine"))
    variants = {name: own(name) for name in "vwxyz"}
    many = overall(scores, borrowed=borrowed, mine=own("Mine"), **variants)
    assert many.places.to_dict() == alone.places.to_dict()
    assert many.summary.loc[alone.summary.index].equals(alone.summary)
    assert "first of 6 variants" in many.entries["mine"].marks
    assert "variant" in many.entries["v"].marks


@pytest.mark.parametrize("seed", range(5))
def test_methods_that_join_the_reference_do_not_reorder_it(seed):
    random = np.random.default_rng(seed)
    scores = {d: {m: random.random() for m in "abcxyz"} for d in SCORES}
    joined = overall(scores, borrowed="abc", **{name: own(name, f"{name}:M") for name in "xyz"})
    before = overall(scores).summary
    assert joined.summary.loc[before.index].equals(before)
    assert joined.field == list(before.index)


def test_imported_clusters_few_seeds_and_extra_tuning_are_marked_in_every_form(tmp_path):
    scores = {
        name: {m: [value] * 3 for m, value in row.items()} | {"truth": 1.0}
        for name, row in SCORES.items()
    }
    cards = {
        "a": MethodCard(title="a", tuning="By hand."),
        "truth": own("Truth", predictions="labels.csv"),
    }
    cells = cells_of(scores, borrowed="abc", **cards)
    printed = "\n".join(write_leaderboard(tmp_path, cells, ["truth"]))
    assert "Truth (imported, 1 seed) is in place 1 of 4." in printed
    figures = [figure for _, _, figure in plots(next(rankings(cells)), cells)]
    drawn = [[text.get_text() for text in figure.findobj(Text)] for figure in figures]
    pages = [(tmp_path / f"leaderboard.{end}").read_text() for end in ("md", "html")]
    for form in [printed, *pages, *drawn]:
        assert "Truth (imported, 1 seed)" in form
        assert "a (extra tuning)" in form
    with (tmp_path / "leaderboard.csv").open() as file:
        rows = {row["method"]: row for row in csv.DictReader(file)}
    assert (rows["truth"]["imported"], rows["truth"]["seeds"]) == ("True", "1")
    assert rows["a"]["tuning"] == "extra"


@pytest.mark.parametrize(
    ("kinds", "changes", "expected"),
    [
        (["tables", "shapes"], {}, "equal"),
        (["tables"], {}, "partial"),
        (["images"], {}, "none"),
        (["tables", "shapes"], {"budget": "quick"}, "none"),
        (["tables", "shapes"], {"configurations": 9}, "extra"),
        (["tables", "shapes"], {"seeds": [100, 101]}, "extra"),
        (["tables", "shapes"], {"datasets": ["seeds", "yeast"]}, "extra"),
    ],
)
def test_tuning_is_equal_only_if_it_is_the_bundled_search(kinds, changes, expected):
    how = {"budget": "cpu", "configurations": 8, "seeds": [100], "datasets": ["seeds"]} | changes
    tuned = dict.fromkeys(kinds, Tuned(settings={}, ari=1, default_ari=1, **how))
    assert overall(SCORES, a=MethodCard(title="a", tuned=tuned)).entries["a"].tuning == expected


@pytest.mark.parametrize(("untuned", "expected"), [(["hepta"], "partial"), (True, "none")])
def test_a_data_set_that_keeps_its_untuned_settings_shows(untuned, expected):
    how = {"budget": "cpu", "configurations": 8, "seeds": [100], "datasets": ["seeds"]}
    tuned = dict.fromkeys(["tables", "shapes"], Tuned(settings={}, ari=1, default_ari=1, **how))
    card = MethodCard(title="a", tuned=tuned, untuned=untuned)
    assert overall(SCORES, a=card).entries["a"].tuning == expected


def test_it_says_where_no_test_could_reject():
    cells = cells_of(SCORES)
    headline = next(rankings(cells))
    (against_rivals,) = match_tables(headline, ["a"])
    assert [row[1:4] for row in against_rivals.rows] == [["0", "1", "1"], ["1", "0", "1"]]
    for table in (ranking_table(headline, cells), against_rivals):
        assert "Too few data sets for any test to reject" in " ".join(table.notes)
        assert "cannot tell" not in " ".join(table.notes)


def test_failed_runs_get_a_column_where_there_are_any():
    spoiled = cells_of(SCORES | {"hepta": SCORES["hepta"] | {"c": None}})
    whole, failing = (ranking_table(next(rankings(c)), c) for c in (cells_of(SCORES), spoiled))
    assert (whole.header[-1], failing.header[-1]) == ("Seconds", "Failed runs")
    assert [row[-1] for row in failing.rows] == ["0", "0", "1"]
