"""The committed reference: its tables follow from its records, and its scores from the data."""

import pytest

from wacbench.analysis.reference import record_paths, valid_records
from wacbench.analysis.scoring import score
from wacbench.datasets.card import dataset_card
from wacbench.harness.records import read_run
from wacbench.harness.reference import reference_folder
from wacbench.harness.run_planning import prepared_data
from wacbench.report.files import with_headline, write_reference_report

REFERENCE = reference_folder()
DATASETS = sorted({path.parents[2].name for path in record_paths(REFERENCE)})


def test_the_committed_tables_are_those_of_the_committed_records(tmp_path):
    records, outdated = valid_records(REFERENCE)
    assert records
    assert outdated == []
    write_reference_report(tmp_path, records)
    for rebuilt in tmp_path.iterdir():
        assert rebuilt.read_bytes() == (REFERENCE / rebuilt.name).read_bytes(), rebuilt.name
    readme = (REFERENCE.parents[1] / "README.md").read_text(encoding="utf-8")
    assert with_headline(readme, records) == readme != with_headline(readme, records[1:])


@pytest.mark.parametrize(
    "dataset",
    [pytest.param(n, marks=pytest.mark.mirror if dataset_card(n).files else ()) for n in DATASETS],
)
def test_the_committed_scores_are_those_of_the_committed_predictions(dataset):
    card = dataset_card(dataset)
    labels, data_digest = prepared_data(dataset, card).ensured(card).labels()
    for path in REFERENCE.glob(f"runs/*/{dataset}/*/*/record.json"):
        record, predictions = read_run(path)
        assert record.data_digest == data_digest
        assert record.scores == pytest.approx(score(labels, predictions), abs=1e-12)
