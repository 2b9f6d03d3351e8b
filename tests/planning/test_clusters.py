import numpy as np
import pytest

from support.estimators import blobs
from wacbench.analysis.cells import Cells
from wacbench.cards.suites import load_suite
from wacbench.errors import WacbenchError
from wacbench.planning import automatic_k
from wacbench.planning.planner import make_plan
from wacbench.report.choosing_k import choosing_tables


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("rows.npy", blobs()[0])
    usual = {"datasets": "rows.npy", "methods": "dec", "seeds": 1}
    return lambda **choices: make_plan(load_suite("quick", usual | choices), tmp_path)


@pytest.mark.parametrize("clusters", ["4,2,3", " 2 - 4", [2, "3", 4, 4]])
def test_each_k_is_a_row_and_all_share_one_pretraining(plan, clusters):
    runs = plan(clusters=clusters).runs
    assert [(job.method, job.n_clusters) for job in runs] == [
        (f"dec (K={k})", k) for k in (2, 3, 4)
    ]
    assert len({job.pretraining.key for job in runs}) == 1
    assert plan(clusters="3,4,9").runs[:2] == runs[1:]


def test_one_k_keeps_the_methods_name_and_bundled_data_beside_a_file_keeps_its_k(plan):
    runs = plan(clusters=4, datasets="rows.npy,digits").runs
    assert [(job.method, job.n_clusters) for job in runs] == [("dec", 4), ("dec", 10)]


def test_auto_finds_k_once_and_gives_the_runs_of_that_k(plan, monkeypatch):
    monkeypatch.setattr(automatic_k.workers, "call", lambda work, **_: work())
    np.save("rows.npy", blobs(450)[0])
    planned = plan(clusters="auto")
    assert planned.runs == plan(clusters=3).runs
    table, *_ = choosing_tables(planned, Cells([], "quick", planned.datasets, planned.methods))
    assert (table.rows[0][0], len(table.rows)) == ("3", 10)
    monkeypatch.delattr(automatic_k, "candidates_in")
    assert plan(clusters="auto").candidates == planned.candidates


def test_a_published_figure_stands_only_beside_the_true_k(plan):
    published = [plan(datasets="hhar", clusters=k).methods["dec"].published for k in (6, 7)]
    assert ["hhar" in figures for figures in published] == [True, False]


@pytest.mark.parametrize("clusters", [1, 0, "", "4,x", "2.5", True, [], "5-3", "2-99", 1001])
def test_wrong_values(plan, clusters):
    with pytest.raises(WacbenchError, match="clusters: give a number from 2"):
        plan(clusters=clusters)


def test_no_k_exceeds_the_rows(plan):
    with pytest.raises(WacbenchError, match="151 clusters are more than its 150 rows"):
        plan(clusters="2,151")
