"""Labels reach the rows that their ids name, or the message says why they cannot."""

import numpy as np
import pandas as pd
import pytest

from wacbench.datasets.own.loading import load
from wacbench.datasets.own.options import FileOptions
from wacbench.errors import WacbenchError

VALUES = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=["a", "b"])
CLASSES = np.arange(30) % 3
IDS, NUMBERS = [f"s{n}" for n in range(30)], np.arange(30) ** 2 + 7


@pytest.fixture
def read(tmp_path):
    def reading(columns, ids, name="labels.csv", heading="id", separator=",", **options):
        (tmp_path / "a.csv").write_text(VALUES.assign(**columns).to_csv() + ",,\n")
        classes = np.array(list("xyz"))[np.arange(len(ids)) % 3]
        labels = pd.DataFrame({heading: ids, "type": classes}).sample(frac=1, random_state=0)
        labels.to_csv(tmp_path / name, index=False, sep=separator)
        return load(tmp_path / "a.csv", FileOptions(labels=str(tmp_path / name), **options))

    return reading


JOINED = {
    "beside an index": ({"cell": IDS}, IDS, {}),
    "beside other names": ({"name": [f"n{n}" for n in range(30)], "id": IDS}, IDS, {}),
    "with more rows": ({"id": IDS}, [*IDS, "p", "q", "r"], {}),
    "in capitals": ({"id": IDS}, [name.upper() for name in IDS], {}),
    "without leading zeros": ({"id": [f"{n:04}" for n in NUMBERS]}, NUMBERS, {}),
    "as floats": ({"id": NUMBERS}, NUMBERS * 1.0, {}),
    "compressed": ({"id": IDS}, IDS, {"name": "labels.csv.gz"}),
    "between spaces": ({"id": IDS}, IDS, {"separator": " "}),
    "of texts": ({"id": IDS, "note": "big cat"}, IDS, {"text_column": "note"}),
}


@pytest.mark.parametrize("case", JOINED)
def test_joined(read, case):
    columns, ids, options = JOINED[case]
    data = read(columns, ids, **options)
    assert data.labels.tolist() == CLASSES.tolist()
    assert data.ids == [str(value) for value in columns.get("id", IDS)]
    assert "joined by id" in data.card.summary


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (IDS[:-1], "but not 's29'"),
        ([*IDS, "s4"], "the id 's4' more than once"),
        ([f"{name}-1" for name in IDS], "the data's are like 's0'.* --id-column"),
    ],
)
def test_ids_that_do_not_fit_are_not_matched_by_position(read, ids, message):
    with pytest.raises(WacbenchError, match=message):
        read({"id": IDS}, ids)


def test_ids_that_were_taken_for_a_feature(read):
    with pytest.raises(WacbenchError, match=r"--id-column.* 'patient'"):
        read({"patient": NUMBERS}, NUMBERS + 10_000, heading="patient")
    data = read({"patient": NUMBERS}, NUMBERS, heading="patient", id_column="patient")
    assert (data.labels.tolist(), data.columns) == (CLASSES.tolist(), ["a", "b"])


def test_ids_that_the_data_lacks_are_matched_by_position_only_on_request(read):
    with pytest.raises(WacbenchError, match=r"it has ids such as 's2'.* --by-position"):
        read({}, IDS)
    assert "matched by position" in read({}, IDS, by_position=True).card.summary
