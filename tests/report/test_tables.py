import csv
import io

import pytest

from support.records import record, records
from wacbench.analysis.cells import FULLEST, Cells
from wacbench.analysis.scoring import SCORES
from wacbench.cards.methods import method_card
from wacbench.cards.papers import with_its_papers_figures
from wacbench.cards.published import METRICS
from wacbench.datasets.card import dataset_card
from wacbench.report.latex import latex
from wacbench.report.markup import markdown
from wacbench.report.spreadsheets import RUN_COLUMNS, as_csv, runs_csv
from wacbench.report.tables import Table, cell, score_tables


def quoted(method):
    return with_its_papers_figures(method, method_card(method))


@pytest.mark.parametrize(
    ("runs", "planned", "text"),
    [
        (records([0.5, 0.6, 0.7]), 3, "60.00 ± 10.00 (n=3)"),
        (records([0.5]), 3, "50.00 (n=1, 2 not run)"),
        ([record(0.8), record(0.2, status="collapsed")], 2, "50.00 ± 42.43 (n=2, 1 collapsed)"),
        (records([0.5, None]), 2, "50.00 (n=1, 1 failed)"),
        (records([None, None]), 2, "2 failed"),
        ([], 2, "not run"),
    ],
)
def test_cell(runs, planned, text):
    assert cell(runs, "acc", planned) == text


def test_published_figures_stand_apart_and_budgets_never_mix():
    runs = [record(0.5), record(0.9, budget="paper"), record(0.7, dataset="digits")]
    datasets = {name: dataset_card(name) for name in ("mnist", "hhar", "digits")}
    accuracy, nmi, *_ = score_tables(Cells(runs, "cpu", datasets, {"dec": quoted("dec")}))
    assert accuracy.header == ["Method", "MNIST", "Published", "HHAR", "Published", "Digits"]
    assert accuracy.rows == [["DEC", "not run", "84.30", "50.00 (n=1)", "79.82", "70.00 (n=1)"]]
    assert nmi.rows == [["DEC", "not run", "50.00 (n=1)", "70.00 (n=1)"]]


def test_a_cell_at_its_fullest_budget_names_it():
    runs = [record(0.5), record(0.9, budget="paper"), record(0.7, dataset="digits")]
    datasets = {name: dataset_card(name) for name in ("hhar", "digits")}
    accuracy, *_ = score_tables(Cells(runs, FULLEST, datasets, {"dec": method_card("dec")}))
    assert accuracy.rows == [["DEC", "90.00 (paper, n=1)", "70.00 (cpu, n=1)"]]


def test_the_chosen_metrics_get_the_tables_and_each_names_its_normalisation():
    runs = [record(0.5, seed=n, **dict.fromkeys(METRICS[2:], n / 10 - 0.1)) for n in range(3)]
    cells = Cells(runs, "cpu", {"hhar": dataset_card("hhar")}, {"dec": quoted("dec")})
    ami, joint, intervals, silhouette = score_tables(cells, ["silhouette", "ami", "nmi"])
    assert ami.rows == [["DEC", "0.00 ± 10.00 (n=3)"]]
    assert intervals.rows == [["DEC", "-24.84 to 24.84"]]
    assert silhouette.rows == [["DEC", "0.000 ± 0.100 (n=3)"]]
    assert "over the joint entropy" in joint.caption
    assert all("over the mean of the two entropies" in t.caption for t in (ami, intervals))
    assert "ublished" not in markdown([ami])
    assert {table.score for table in score_tables(cells, METRICS)} == {*METRICS, ""}
    assert {*SCORES} <= {*METRICS} <= {*RUN_COLUMNS}


def test_text_stays_text():
    table = Table("c", ["a|b <i>"], [["x_1 & 5% \\input{y}\n*z*"]], [])
    assert r"a\|b \<i\>" in markdown([table])
    assert r"x\_1 \& 5% \\input{y} \*z\*" in markdown([table])
    assert r"x\_1 \& 5\% \textbackslash{}input\{y\} {*}z{*}" in latex([table])


def test_runs_csv_has_fractions_and_leaves_a_failed_runs_scores_empty():
    ok, failed = csv.DictReader(io.StringIO(runs_csv(records([0.625, None]))))
    columns = "dataset method seed budget status acc nmi nce nmi_arithmetic ari acc_start seconds"
    assert list(ok)[:12] == columns.split()
    assert [(row["status"], row["acc"]) for row in (ok, failed)] == [
        ("ok", "0.625"),
        ("failed", ""),
    ]


def tables_of(runs, datasets=("hhar",), **titles):
    cards = {m: quoted(m).model_copy(update={"title": title}) for m, title in titles.items()}
    return score_tables(Cells(runs, "cpu", {d: dataset_card(d) for d in datasets}, cards))


def test_bold_goes_the_right_way_for_each_score():
    runs = records([0.90, 0.91, 0.92] * 3, method="dec") + records([0.905] * 3, method="gmm")
    runs += records([0.10, 0.11, 0.12], method="kmeans")
    accuracy, _, nce, intervals = tables_of(runs, dec="A", gmm="B", kmeans="C")
    assert (accuracy.bold, nce.bold) == ({(0, 1)}, {(2, 1)})
    assert [row[1].endswith("≈") for row in accuracy.rows] == [False, True, False]
    assert "| **91.00 ± 0.87 (n=9)** | 79.82" in markdown([accuracy])
    assert r"\textbf{11.00 $\pm$ 1.00 (n=3)}" in latex([nce])
    assert intervals.rows[0] == ["A", "90.33 to 91.67"]


def test_two_seeds_get_no_test_and_a_note():
    runs = records([0.9, 0.91], method="dec") + records([0.1, 0.11], method="gmm")
    accuracy, *_ = tables_of(runs, dec="A", gmm="B")
    assert (accuracy.bold, "≈" in str(accuracy.rows)) == ({(0, 1)}, False)
    assert "Too few seeds to tell differences from chance on HHAR" in accuracy.notes[-1]


def test_ranks_leave_out_a_data_set_that_a_method_lacks():
    scores = {"hhar": (0.9, 0.1), "digits": (0.5, 0.5), "mnist": (None, 0.9)}
    runs = [
        record(acc, dataset=dataset, method=method)
        for dataset, pair in scores.items()
        for method, acc in zip(("dec", "gmm"), pair, strict=True)
    ]
    accuracy, _, nce, _ = tables_of(runs, scores, dec="A", gmm="B")
    assert [[row[-1] for row in table.rows] for table in (accuracy, nce)] == [
        ["1.25", "1.75"],
        ["1.75", "1.25"],
    ]
    assert "Ranks are over HHAR, Digits" in accuracy.notes[-1]


def test_a_spreadsheet_runs_no_name_as_a_formula():
    text = as_csv(["=a"], [["@b", "-1+c", "-1", -0.5, 'say "é", twice']])
    assert list(csv.reader(io.StringIO(text))) == [
        ["'=a"],
        ["'@b", "'-1+c", "-1", "-0.5", 'say "é", twice'],
    ]
