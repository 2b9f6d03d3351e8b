"""The committed reference: its tables follow from its records, and its scores from the data."""

import json
import re
import shutil

import pytest

from wacbench.analysis import scoring
from wacbench.analysis.reference import add_new_scores, rescored, valid_results
from wacbench.datasets.card import dataset_card
from wacbench.locations import project_root
from wacbench.report.doc_tables import with_tables
from wacbench.report.reference import write_reference_report
from wacbench.results.formats import read_result
from wacbench.results.store import reference_store

REFERENCE = reference_store()
PATHS = REFERENCE.paths()
DATASETS = sorted({path.parents[2].name for path in PATHS})


def test_the_committed_tables_are_those_of_the_committed_records(tmp_path):
    results, outdated = valid_results(REFERENCE)
    assert {result.job.step for result in results} == {"fit", "trial"}
    assert outdated == []
    write_reference_report(tmp_path, results)
    for rebuilt in [*tmp_path.glob("*.*"), *tmp_path.glob("papers/*/*.*")]:
        name = rebuilt.relative_to(tmp_path)
        assert rebuilt.read_bytes() == (REFERENCE.folder / name).read_bytes(), name
    # A picture's bytes depend on the libraries that drew it.
    folders = tmp_path, REFERENCE.folder
    rebuilt, committed = ({path.name for path in folder.glob("figures/*")} for folder in folders)
    assert rebuilt == committed
    pages = with_tables(project_root(), results)
    assert project_root() / "README.md" in pages
    assert pages == {page: page.read_text(encoding="utf-8") for page in pages}
    assert pages != with_tables(project_root(), results[::2])


@pytest.mark.parametrize(
    "dataset",
    [pytest.param(n, marks=pytest.mark.mirror if dataset_card(n).files else ()) for n in DATASETS],
)
def test_the_committed_scores_are_those_of_the_committed_predictions(dataset):
    stored = [read_result(path) for path in PATHS if path.parents[2].name == dataset]
    for old, new in zip(stored, rescored(stored), strict=True):
        assert (old.record.status, old.scores.keys()) == (new.record.status, new.scores.keys())
        for name, value in old.scores.items():
            assert value == pytest.approx(new.scores[name], abs=1e-12)


def test_no_committed_record_is_of_a_modified_tree_and_equal_predictions_have_one_digest():
    by_content = {}
    for path in PATHS:
        result, stored = read_result(path), json.loads(path.read_text("utf-8"))["facts"]
        for made in filter(
            None, [stored["provenance"], result.record.pretraining.get("provenance")]
        ):
            assert re.fullmatch("[0-9a-f]{40}", made["commit"]), path
        if result.job.method:
            content = str(
                {name: hash(tuple(found.tolist())) for name, found in result.arrays.items()}
            )
            digest = by_content.setdefault(content, stored["predictions_digest"])
            assert digest == stored["predictions_digest"] == result.record.predictions_digest


def test_a_new_metric_reaches_the_reference_without_training(tmp_path, monkeypatch):
    cell = "runs/cpu/digits/kmeans"
    shutil.copytree(REFERENCE.folder / cell, tmp_path / cell)
    store = reference_store(tmp_path)
    monkeypatch.setitem(scoring.SCORES, "in_use", lambda labels, clusters: len(set(clusters)))
    assert list(add_new_scores(store, valid_results(store)[0])) == []
    assert {result.scores["in_use"] for result in valid_results(store)[0]} == {10}
