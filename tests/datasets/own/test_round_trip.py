"""Random tables, written in every documented form, are read back with the same values."""

import csv
import gzip
import io

import numpy as np
import pandas as pd
import pytest

from wacbench.datasets.own.loading import load
from wacbench.datasets.own.options import FileOptions

CLASSES = ["ash", "T cell", "NK, é", 'the "odd" one', "a;b", "x|y", "2nd"]
NAMES = ["size", "mass g", "pH", "Größe", "x.1", "ratio (%)"]


def random_table(random):
    """Numbers of three kinds, then classes, and the rows' names as its index."""
    n_rows, columns = random.integers(15, 40), {}
    for name in random.choice(NAMES, random.integers(2, 6), replace=False):
        values = random.normal(size=n_rows) * 10.0 ** random.integers(-2, 5)
        kinds = [values, values.round(2), random.integers(-3, 9, n_rows)]
        columns[str(name)] = kinds[random.integers(3)]
    classes = random.choice(CLASSES, 3, replace=False)
    columns["kind"] = classes[random.permutation(n_rows) % 3]
    return pd.DataFrame(columns, index=[f"s{n}" for n in random.permutation(n_rows)])


def as_text(frame, random, header=True, index=False, marks=".,"):
    """With any separator, decimal mark, quoting, line ending, title, blank rows and encoding."""

    def maybe():
        return random.random() < 0.3

    separator, decimal = str(random.choice([*",;\t| "])), str(random.choice([*marks]))
    grouping = {".": ",", ",": "."}[decimal] if maybe() else ""

    def written(value):
        if isinstance(value, str):
            return value
        return f"{value:,}".translate({ord("."): decimal, ord(","): grouping})

    rows = [[*map(written, row)] for row in frame.astype(object).itertuples(index=index)]
    if header:
        names = [name.upper() for name in frame] if maybe() else list(frame)
        rows.insert(0, ["", *names] if index else names)
    blank = [""] * len(rows[0]) if maybe() and separator != " " and len(rows[0]) > 1 else []
    for _ in range(random.integers(3)):
        rows.insert(random.integers(len(rows) + 1), blank)
    if header and maybe():
        rows.insert(0, ["Measurements", *blank[1:]])
    if maybe() and separator != " ":
        rows = [[*row, ""] if row else row for row in rows]
    text, ending = io.StringIO(), str(random.choice(["\n", "\r\n", "\r"]))
    quoting = csv.QUOTE_ALL if maybe() or (separator == " " and index) else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    return text.getvalue().encode("utf-8-sig" if maybe() else "utf-8")


def assert_same(data, frame):
    np.testing.assert_allclose(data.features, frame.drop(columns="kind"), rtol=1e-6)
    assert [data.card.class_names[label] for label in data.labels] == frame["kind"].tolist()


@pytest.mark.parametrize("seed", range(150))
def test_text(tmp_path, seed):
    random = np.random.default_rng(seed)
    frame, header = random_table(random), bool(seed % 4)
    index = header and seed % 3 == 0
    content, path = as_text(frame, random, header, index), tmp_path / "a.csv"
    if seed % 7 == 0:
        content, path = gzip.compress(content), tmp_path / "a.tsv.gz"
    path.write_bytes(content)
    data = load(path, FileOptions(label_column="kind" if seed % 2 else "last", scale="none"))
    assert_same(data, frame)
    assert data.ids == (list(frame.index) if index else None)


@pytest.mark.parametrize("seed", range(60))
def test_labels_in_a_file_of_their_own(tmp_path, seed):
    random = np.random.default_rng(seed)
    frame, by_id = random_table(random), bool(seed % 2)
    frame.drop(columns="kind").to_csv(tmp_path / "a.csv")
    labels = frame[["kind"]].sample(frac=1, random_state=seed) if by_id else frame[["kind"]]
    (tmp_path / "y.txt").write_bytes(as_text(labels, random, bool(seed % 3), by_id))
    options = FileOptions(labels=str(tmp_path / "y.txt"), scale="none")
    assert_same(load(tmp_path / "a.csv", options), frame)


def write_arff(frame, path):
    attributes = [f"@attribute '{name}' {'string' if name == 'kind' else 'real'}" for name in frame]
    rows = frame.to_csv(index=False, header=False, quotechar="'", quoting=csv.QUOTE_NONNUMERIC)
    path.write_text("\n".join(["@relation r", *attributes, "@data", rows]), encoding="utf-8")


def write_vectors(frame, path):
    vectors = frame.drop(columns="kind").to_numpy(float).tolist()
    frame[["kind"]].assign(vector=vectors).to_csv(path)


WRITERS = {
    "a.parquet": pd.DataFrame.to_parquet,
    "a.xlsx": pd.DataFrame.to_excel,
    "a.arff": write_arff,
    "vectors.csv": write_vectors,
    "transposed.csv": lambda frame, path: frame.T.to_csv(path),
}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", WRITERS)
def test_other_forms(tmp_path, name, seed):
    frame = random_table(np.random.default_rng(seed))
    WRITERS[name](frame, tmp_path / name)
    options = FileOptions(label_column="kind", scale="none", transpose=name == "transposed.csv")
    assert_same(load(tmp_path / name, options), frame)
