import csv
import io

import pytest

from support.records import record, records
from wacbench.datasets.card import dataset_card
from wacbench.harness.cards import method_card
from wacbench.report.files import runs_csv
from wacbench.report.markup import latex, markdown
from wacbench.report.tables import Table, cell, score_tables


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
    accuracy, nmi, _ = score_tables(runs, "cpu", datasets, {"dec": method_card("dec")})
    assert accuracy.header == ["Method", "MNIST", "Published", "HHAR", "Published", "Digits"]
    assert accuracy.rows == [["DEC", "not run", "84.30", "50.00 (n=1)", "79.82", "70.00 (n=1)"]]
    assert nmi.rows == [["DEC", "not run", "50.00 (n=1)", "70.00 (n=1)"]]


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
