"""Which columns of a file of clusters are runs, and which rows they belong to."""

import numpy as np
import pandas as pd
import pytest

from wacbench.datasets.own.joining import DataRows
from wacbench.datasets.own.labels import read_clusters
from wacbench.datasets.shuffling import in_source_order
from wacbench.engine.request import plan_from
from wacbench.errors import WacbenchError

CLUSTERS, OTHERS = np.arange(30) % 3, np.arange(30) // 10
IDS = [f"s{n}" for n in range(30)]


@pytest.fixture
def read(tmp_path):
    def reading(columns, ids=None, asked=(), kept=(True,) * 30, header=True):
        pd.DataFrame(columns).to_csv(tmp_path / "a.csv", index=False, header=header)
        runs = read_clusters(tmp_path / "a.csv", DataRows(np.array(kept), ids), asked)
        return [run.tolist() for run in runs]

    return reading


def texts(*runs):
    return [[*map(str, run)] for run in runs]


@pytest.mark.parametrize("names", ["V1 V2", "seed0 seed10", "0 1"])
def test_columns_whose_headings_count_are_runs(read, names):
    first, second = names.split()
    columns = {first: CLUSTERS, second: OTHERS}
    assert read(columns) == texts(CLUSTERS, OTHERS)


@pytest.mark.parametrize("names", ["label cluster", "y_true y_pred", "age group", "a b"])
def test_other_columns_are_not_taken_for_runs(read, names):
    first, second = names.split()
    columns = {first: OTHERS, second: CLUSTERS}
    with pytest.raises(WacbenchError, match=f"which of its columns .*'{second}'.*`columns:"):
        read(columns)
    assert read(columns, asked=[second]) == texts(CLUSTERS)


@pytest.mark.parametrize("name", ["Cluster {}", "stage {} b", "T cell, {}"])
@pytest.mark.parametrize("header", [True, False])
def test_a_name_with_spaces_is_one_cluster(read, name, header):
    names = [name.format(k) if k else "control" for k in OTHERS]
    assert read({"cell type": names}, header=header) == [names]


def test_a_first_label_that_occurs_once_is_no_header(read):
    names = ["odd", *np.array(list("xyz"))[CLUSTERS[1:]]]
    assert read({"k": names}, header=False) == [names]
    with pytest.raises(WacbenchError, match="but the data has 30"):
        read({"cluster": names[1:]})


def test_ids_in_another_order_are_never_matched_by_position(read):
    numbers = sorted(map(str, range(1, 31)))
    columns = {"sample": numbers, "k": CLUSTERS[np.array(numbers, int) - 1]}
    with pytest.raises(WacbenchError, match="it has ids such as '1', and the data has none"):
        read(columns)
    assert read(columns, [*map(str, range(1, 31))]) == texts(CLUSTERS)


def test_numbers_from_one_are_positions_only_if_they_are_not_called_ids(read):
    shuffled = [str(n * 7 % 30) for n in range(30)]
    assert read({"row": range(1, 31), "k": CLUSTERS}, shuffled) == texts(CLUSTERS)
    with pytest.raises(WacbenchError, match="some of the data's ids, but not '0'"):
        read({"id": range(1, 31), "k": CLUSTERS}, shuffled)


def test_a_repeated_id_is_named_unless_the_order_is_the_same(read):
    ids = [*IDS[:-1], "s3"]
    with pytest.raises(WacbenchError, match="the data has the id 's3' more than once"):
        read({"id": ids[::-1], "k": CLUSTERS[::-1]}, ids)
    assert read({"id": ids, "k": CLUSTERS}, ids) == texts(CLUSTERS)


def test_rows_that_were_dropped_may_be_blank_or_with_ids_absent(read):
    kept = np.arange(30) % 7 != 2
    expected = texts(CLUSTERS[kept])
    with_blanks = {"row": range(1, 31), "k": np.where(kept, CLUSTERS, np.nan)}
    assert read(with_blanks, kept=kept) == expected
    with pytest.raises(WacbenchError, match="26 rows below its header, but the data has 30"):
        read({"k": CLUSTERS[kept]}, kept=kept)
    by_id = pd.DataFrame({"id": IDS, "k": CLUSTERS})[kept][::-1]
    assert read(by_id, IDS, kept=kept) == expected
    with pytest.raises(WacbenchError, match=r"row 3 \(line 4\), column 'k' has no cluster"):
        read(with_blanks)


def test_a_card_names_the_column_and_any_negative_number_is_noise(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"a": np.arange(30) / 7}).to_csv("a.csv", index=False)
    pd.DataFrame({"truth": OTHERS, "k": np.array([4, -3, -1])[CLUSTERS]}).to_csv("k.csv")
    (tmp_path / "k.yaml").write_text("predictions: k.csv\ncolumns: [k]")
    options = {"datasets": "a.csv", "clusters": 3, "methods": "k.yaml", "seeds": 1}
    (task,) = plan_from(options, "quick").tasks.values()
    found = in_source_order(task.estimator("cpu").fit_predict(None))
    assert np.array_equal(found == -1, CLUSTERS > 0)
