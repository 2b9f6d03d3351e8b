"""Files as users save them give the clean file's result, or a message that names the cause."""

import gzip

import h5py
import numpy as np
import pandas as pd
import pytest
import rdata
import scipy.io
import scipy.sparse
from sklearn.datasets import dump_svmlight_file
from sklearn.feature_extraction.text import TfidfVectorizer

from wacbench.datasets.own import limits
from wacbench.datasets.own.joining import DataRows
from wacbench.datasets.own.labels import read_clusters
from wacbench.datasets.own.loading import load
from wacbench.datasets.own.new_rows import read_new_rows
from wacbench.datasets.own.options import FileOptions
from wacbench.errors import WacbenchError

X = np.random.default_rng(0).normal(size=(15, 3)).round(2).astype(np.float32).astype(float).round(2)
CLASSES = np.arange(15) * 7 % 3
NAMES = np.array(["B cell", "NK, é", "T cell"])[CLASSES]
FRAME = pd.DataFrame(X, columns=["size", "mass g", "pH"]).assign(type=NAMES)
CLEAN = FRAME.to_csv(index=False)
HEADER, *LINES = CLEAN.splitlines()


@pytest.fixture
def read(tmp_path):
    def reading(content, name="cells.csv", **options):
        if callable(content):
            content(tmp_path / name)
        else:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        defaults = {"label_column": "type", "scale": "none"}
        return load(tmp_path / name, FileOptions(**defaults | options))

    return reading


def assert_clean(data, labelled=True):
    features = data.features.toarray() if scipy.sparse.issparse(data.features) else data.features
    np.testing.assert_array_equal(features, X.astype(np.float32))
    if labelled:
        np.testing.assert_array_equal(data.labels, CLASSES)


def from_r(separator, **options):
    renumbered = FRAME.set_axis([str(n + 1) for n in range(15)])
    return renumbered.to_csv(sep=separator, quoting=2, **options)


SAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": FRAME.to_csv(index=False, sep="\t"),
    "semicolons": FRAME.to_csv(index=False, sep=";"),
    "decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "Excel's sep line": "sep=;\n" + FRAME.to_csv(index=False, sep=";", decimal=","),
    "pandas index": FRAME.to_csv(),
    "pandas index twice": FRAME.reset_index(names="Unnamed: 0").to_csv(),
    "R write.csv": from_r(","),
    "R write.table": from_r(" ", index_label=False),
    "all quoted": FRAME.to_csv(index=False, quoting=1),
    "upper-case header": "\n".join([HEADER.upper(), *LINES]),
    "spaces after commas": "\n".join(line.replace(",", ", ", 3) for line in [HEADER, *LINES]),
    "blank rows": "\n".join(["", HEADER, "", *LINES[:5], ",,,", "  ", *LINES[5:], "", ",,,"]),
    "title": "Cells of 2024, second batch\n\n" + CLEAN,
    "title that names the labels": "Cells, type\n" + CLEAN,
    "labels that are equal as numbers": FRAME.assign(
        type=np.array(["01", "1.1", "1.10"])[CLASSES]
    ).to_csv(index=False),
    "padded title": "Cells,,,\nYear,2024,,\n,,,\n" + CLEAN,
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "labels first": FRAME[["type", *FRAME.columns[:3]]].to_csv(index=False),
    "numbers as headings": FRAME.set_axis([400, 410, 420, "type"], axis=1).to_csv(index=False),
    "stray spaces in labels": CLEAN.replace("T cell", "T\u00a0cell ", 1),
    "a line of spaces between tabs": FRAME.to_csv(index=False, sep="\t").replace("\n", "\n  \n", 2),
    "typeset minus": CLEAN.replace("-", "\u2212"),
    "typeset minus, decimal commas": FRAME.to_csv(sep=";", decimal=",").replace("-", "\u2212"),
    "vectors as lists": FRAME[["type"]].assign(v=X.tolist()).to_csv(index=False),
    "vectors as arrays": FRAME[["type"]].assign(v=list(X)).to_csv(index=False),
    "numeric labels": FRAME.assign(type=CLASSES * 2.0 + 1).to_csv(index=False),
}


@pytest.mark.parametrize("saved", SAVED)
def test_as_saved(read, saved):
    assert_clean(read(SAVED[saved]))


@pytest.mark.parametrize(
    "saved",
    [
        FRAME.iloc[:, :3].to_csv(index=False),
        FRAME.iloc[:, :3].to_csv(index=False, header=False),
        FRAME.iloc[:, :3].to_csv(index=False, header=False, sep=";", decimal=","),
        "Cells, by size, 2024, lab A\n" + FRAME.iloc[:, :3].to_csv(index=False),
        "A title\n" + FRAME.iloc[:, :3].to_csv(),
        pd.DataFrame(X).to_csv(),
        "\n".join(" ".join(f"{value:6.2f}" for value in row) for row in X),
    ],
)
def test_without_labels(read, saved):
    data = read(saved, label_column=None, clusters=2)
    assert_clean(data, labelled=False)
    assert (data.labels, data.card.n_classes) == (None, 2)


@pytest.mark.parametrize(
    ("name", "values", "note"),
    [
        ("barcode", [f"AC-{n}" for n in range(15)], "left out as text: 'barcode'"),
        ("day", ["2024-01-05"] * 15, "left out as text: 'day'"),
        ("day", ["05.01.2024"] * 15, "left out as text: 'day'"),
        ("patient_id", np.arange(15) ** 2, "left out as an id: 'patient_id'"),
        ("sampleID", np.arange(15) ** 2, "left out as an id: 'sampleID'"),
        ("name", [np.nan] * 15, "left out as empty: 'name'"),
        ("n", np.arange(15) * 4 % 15 + 100, "left out as an id: 'n'"),
    ],
)
def test_ids_and_text_are_left_out_with_a_note(read, name, values, note):
    data = read(FRAME.assign(**{name: values}).to_csv(index=False))
    assert_clean(data)
    assert note in data.card.notes


def test_a_doubtful_column_is_used_with_a_note_until_the_user_decides(read):
    saved = FRAME.assign(patient=np.arange(15) ** 2, id=range(15)).to_csv(index=False)
    assert "'patient' is a feature, but could be an id" in read(saved).card.notes[1]
    assert_clean(read(saved, ignore_columns="Patient"))
    assert read(saved, keep_columns="id,patient").columns[3:] == ["patient", "id"]


def with_line(number, text):
    return "\n".join(["Title", HEADER, *LINES[: number - 1], text, *LINES[number:]])


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (with_line(3, "1,,2,T cell"), {}, r"row 3 \(line 5\), column 'mass g' is missing"),
        (with_line(1, "NA,NA,NA,NA"), {}, r"row 1 \(line 3\), column 'size' is missing"),
        (with_line(2, "1,2,-Inf,T cell"), {}, r"row 2 \(line 4\), column 'pH' is infinite"),
        (with_line(2, "1,2,3,"), {}, r"label is missing in row 2 \(line 4\)"),
        (with_line(2, "1,high,3,T cell"), {}, r"row 2 \(line 4\), column 'mass g' has 'high'"),
        (with_line(2, "1,2,3,T cell,5"), {}, "line 4"),
        (with_line(1, "1,2,3,T cell,5"), {}, "line 3 has 5 fields, and the table has 4"),
        (with_line(2, '1,"2,5",3,T cell'), {}, "one decimal mark"),
        ("a\ttype\n1,250\tx\n2,500\ty\n3,000\ty\n", {}, "decimals or thousands"),
        (FRAME.assign(pH="5%").to_csv(index=False), {}, "column 'pH' has '5%'"),
        (CLEAN.replace("pH", "size"), {}, "several columns are named 'size'"),
        (CLEAN.encode("cp1252"), {}, "--encoding cp1252"),
        (CLEAN.encode("utf-16"), {}, "--encoding utf-16"),
        (CLEAN, {"label_column": "typ"}, "did you mean 'type'"),
        (CLEAN, {"label_column": "size"}, "is this the right column"),
        (CLEAN, {"label_column": None}, "--label-column or --labels, or give --clusters"),
        (CLEAN, {"clusters": 16}, "16 clusters are more than its 15 rows"),
        (with_line(2, "1e200,2,3,T cell"), {}, "too large for float32"),
        (CLEAN + ",".join(map(str, X.sum(axis=0))) + ",Total", {}, r"line 17\) is the total"),
        (HEADER, {}, "a header but no rows"),
        ("", {}, "it is empty"),
        ("\n\n", {}, "it has no rows"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_the_cause_is_named(read, content, options, message):
    with pytest.raises(WacbenchError, match=f"cells.csv: .*{message}"):
        read(content, **options)


def test_another_encoding_on_request(read):
    assert_clean(read(CLEAN.encode("utf-16"), encoding="utf-16"))


def h5ad(matrix):
    def write(path):
        anndata = pytest.importorskip("anndata")
        index = pd.Index([f"c{n}" for n in range(15)], dtype=object)
        cells = pd.DataFrame({"Type": pd.Series(NAMES, index, dtype=object)})
        genes = pd.DataFrame(index=pd.Index(list("abc"), dtype=object))
        anndata.AnnData(matrix, cells, genes).write_h5ad(path)

    return write


def hdf5(arrays):
    def write(path):
        with h5py.File(path, "w") as file:
            file.update(arrays)

    return write


def with_a_sheet_of_notes(path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Year": [2024, "Lab A"]}).to_excel(book, sheet_name="Read me", index=False)
        FRAME.to_excel(book, sheet_name="Cells")


COMMAS = [str(value).replace(".", ",") for value in X[:, 2]]
LAST, UNNAMED = {"label_column": "last"}, {"label_column": None}
ARFF = "@relation cells\n" + "".join(f"@attribute {name} numeric\n" for name in "abc")
ARFF += "@attribute type {0,1,2}\n@data\n" + FRAME.assign(type=CLASSES).to_csv(
    header=False, index=False
)
SPARSE = scipy.sparse.csr_matrix(X)
FORMATS = [
    ("a.parquet", FRAME.assign(tags=[["x"]] * 15).set_axis(range(30, 0, -2)).to_parquet, {}),
    ("a.npy", lambda p: np.save(p, np.c_[X, CLASSES]), {"label_column": "last"}),
    ("a.npz", lambda p: np.savez(p, X=X, y=NAMES), {"label_column": None}),
    ("a.npz", lambda p: np.savez(p, values=X, type=CLASSES), {}),
    ("a.svm", lambda p: dump_svmlight_file(X, CLASSES, str(p)), {}),
    ("a.h5ad", h5ad(X), {}),
    ("a.h5ad", h5ad(SPARSE.tocsc()), {}),
    (
        "a.mat",
        lambda p: scipy.io.savemat(p, {"fea": SPARSE, "gnd": CLASSES, "n": 1}),
        {"label_column": None},
    ),
    (
        "a.mat",
        lambda p: scipy.io.savemat(p, {"A": X, "type": CLASSES[:, None], "B": X.T}),
        {"array": "a"},
    ),
    ("a.xlsx", lambda p: FRAME.to_excel(p, startrow=2), {}),
    ("a.h5", hdf5({"X": X, "Y": NAMES.tolist()}), {"label_column": None}),
    ("a.arff", ARFF, {}),
    ("a.csv.gz", lambda p: FRAME.to_csv(p), {}),
    ("a.csv.xz", lambda p: FRAME.to_csv(p), {}),
    ("a.csv.zip", lambda p: FRAME.to_csv(p), {}),
    ("a.arff.gz", gzip.compress(ARFF.encode()), {}),
    ("a.data.bz2", lambda p: FRAME.assign(end="").to_csv(p, header=False, index=False), LAST),
    ("a.npz", lambda p: np.savez(p, embeddings=X, labels=np.eye(3)[CLASSES]), UNNAMED),
    ("a.h5", hdf5({"train/data": X, "train/target": CLASSES[None]}), UNNAMED),
    ("a.mat", hdf5({"X": X.T, "y": CLASSES[None]}), UNNAMED),
    ("a.xlsx", with_a_sheet_of_notes, {}),
    ("a.xlsx", lambda p: FRAME.assign(pH=COMMAS).to_excel(p), {"decimal": ","}),
    ("a.rda", lambda p: rdata.write_rda(p, {"cells": FRAME}), {}),
    ("A.TSV", FRAME.to_csv(sep="\t"), {}),
]


@pytest.mark.parametrize(("name", "content", "options"), FORMATS, ids=[f[0] for f in FORMATS])
def test_formats(read, name, content, options):
    assert_clean(read(content, name, **options))


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.npz", lambda path: scipy.sparse.save_npz(path, SPARSE.tocoo())),
        ("a.mtx", lambda path: scipy.io.mmwrite(path, SPARSE)),
    ],
)
def test_sparse_files_stay_sparse_and_take_a_labels_file(read, tmp_path, name, write):
    FRAME[["type"]].to_csv(tmp_path / "labels.csv")
    data = read(write, name, labels=str(tmp_path / "labels.csv"))
    assert_clean(data)
    assert (data.card.kind, scipy.sparse.issparse(data.features)) == ("text", True)


@pytest.mark.parametrize("name", sorted({name for name, *_ in FORMATS} - {"A.TSV"} | {"a.mtx"}))
def test_a_file_of_another_kind_gets_a_message(read, name):
    with pytest.raises(WacbenchError, match=name):
        read(CLEAN, name)


def test_an_array_that_needs_unpickling_is_refused(read):
    with pytest.raises(WacbenchError, match="must be real numbers"):
        read(lambda path: np.save(path, np.array([{}, {}])), "a.npy")


def test_a_missing_value_in_a_sparse_file_is_placed(read):
    matrix = scipy.sparse.csr_matrix(([np.nan], ([4], [2])), shape=(9, 3))
    with pytest.raises(WacbenchError, match="row 5, column 3 is missing"):
        read(lambda path: scipy.sparse.save_npz(path, matrix), "a.npz", label_column=None)


@pytest.mark.parametrize(("name", "content", "options"), FORMATS, ids=[f[0] for f in FORMATS])
@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_COLUMNS", "MAX_VALUES"])
def test_limits(read, monkeypatch, limit, name, content, options):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(WacbenchError, match="and the limit is 2"):
        read(content, name, **options)


def test_an_array_is_refused_by_its_header_alone(read):
    def header_only(path):
        with path.open("wb") as file:
            facts = {"descr": "<f8", "fortran_order": False, "shape": (10**9, 3)}
            np.lib.format.write_array_header_1_0(file, facts)

    with pytest.raises(WacbenchError, match="1,000,000,000 rows, and the limit is 2,000,000"):
        read(header_only, "a.npy")


@pytest.mark.parametrize(
    ("scale", "name", "formula"),
    [
        ("auto", "standard", (X - X.mean(0)) / X.std(0)),
        ("min-max", "min-max", (X - X.min(0)) / (X.max(0) - X.min(0))),
        ("centre", "centre", (X - X.mean(0)) / (X - X.mean(0)).std()),
        ("max-abs", "max-abs", X / np.abs(X).max(0)),
        ("unit-rows", "unit-rows", X / np.sqrt((X**2).mean(1, keepdims=True))),
    ],
)
def test_scaling_follows_its_formula_and_is_noted(read, scale, name, formula):
    data = read(CLEAN, scale=scale)
    np.testing.assert_allclose(data.features, formula, atol=1e-6)
    assert data.card.notes[0] == f"scaling: {name}"


NOTES = ['"big cells, cells', "the small cell", 'size 5" cells'] * 5


def test_raw_text_becomes_tf_idf_and_new_rows_get_its_words(read, tmp_path):
    lines = [f"{name}\t{note}\r\n" for name, note in zip(NAMES, NOTES, strict=True)]
    data = read("type\tnote\r\n" + "".join(lines), "a.tsv", text_column="note", scale="auto")
    vectoriser = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    expected = vectoriser.fit_transform(NOTES).toarray() * np.sqrt(len(data.columns))
    np.testing.assert_allclose(data.features.toarray(), expected, rtol=1e-6)
    assert (data.texts, data.card.category) == (NOTES, "raw text")
    (tmp_path / "new.csv").write_text("id,note\n1,unheard big cells cells\n")
    new = read_new_rows(tmp_path / "new.csv", FileOptions(text_column="note"), data.columns, 5)
    np.testing.assert_allclose(data.scaling.apply(new.features).toarray(), expected[:1], rtol=1e-6)


def test_stray_quotes_swallow_no_rows(read):
    notes = ["ok"] * 3 + ['"big one'] + ["ok"] * 7 + ['size 5"'] + ["ok"] * 3
    saved = FRAME.assign(type=CLASSES, note=notes)
    assert_clean(read(saved.to_csv(sep="\t", quoting=3), ignore_columns="note"))
    with pytest.raises(WacbenchError, match="line 5 opens a quote"):
        read(saved.to_csv(quoting=3))
    assert_clean(read(saved.assign(note="two\nlines").to_csv()))


def test_a_constant_column_scales_to_zero(read):
    constant = read(FRAME.assign(pH=0.1).to_csv(index=False), scale="auto").features[:, 2]
    assert constant == pytest.approx(0, abs=1e-12)


def test_images_share_one_scale(read):
    pixels = np.arange(60, dtype=np.uint8).reshape(15, 2, 2)
    data = read(lambda p: np.savez(p, X=pixels, y=CLASSES), "a.npz", scale="auto")
    assert (data.card.kind, data.card.image_shape) == ("images", (2, 2))
    np.testing.assert_allclose(data.features, pixels.reshape(15, 4) / 59, atol=1e-6)


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join(map(str, CLASSES)),
        "\n".join(f"{value:.18e}" for value in CLASSES),
        "\n".join(f"{value:.0E}" for value in CLASSES),
        "\n".join(map(str, CLASSES)).replace("1", "\uff11", 1),
        pd.Series(CLASSES).to_csv(),
        "sep=,\nMy run\n\n" + pd.Series(CLASSES, name="k").to_csv().replace("\n", ",\n"),
        pd.Series(CLASSES).to_csv(index=False),
        pd.Series(CLASSES.astype(str), name="x").to_csv(quoting=2),
        pd.Series(CLASSES.astype(str), name="x").to_csv(quoting=2, sep=" ", index_label=False),
        "\ufeffrow;cluster\r\n" + "".join(f"{n};{k}\r\n" for n, k in enumerate(CLASSES)) + ";\r\n",
    ],
)
def test_a_file_of_clusters(tmp_path, saved):
    (tmp_path / "a.csv").write_bytes(saved.encode())
    (column,) = read_clusters(tmp_path / "a.csv", DataRows(np.full(15, True)))
    assert column.tolist() == CLASSES.astype(str).tolist()


@pytest.mark.parametrize("lines", [CLASSES[1:], ["x", *CLASSES[1:]], [1, *CLASSES], [*CLASSES] * 2])
def test_a_file_of_clusters_with_a_line_too_few_or_too_many(tmp_path, lines):
    (tmp_path / "a.csv").write_text("\n".join(map(str, lines)))
    with pytest.raises(WacbenchError, match="but the data has 15"):
        read_clusters(tmp_path / "a.csv", DataRows(np.full(15, True)))


def test_new_rows_are_matched_by_column_name(tmp_path):
    path, columns = tmp_path / "new.csv", list(FRAME.columns[:3])
    FRAME.iloc[:1, ::-1].rename(columns=str.upper).assign(extra=0.5).to_csv(path)
    assert read_new_rows(path, FileOptions(), columns, 3).features.tolist() == X[:1].tolist()
    with pytest.raises(WacbenchError, match="unknown column 'age'"):
        read_new_rows(path, FileOptions(), ["age"], 1)
