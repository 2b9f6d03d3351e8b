"""Where two readings would give different scores, the message names the place and the way out."""

import gzip

import h5py
import numpy as np
import openpyxl
import pandas as pd
import pytest
import rdata
import scipy.sparse

from wacbench.datasets.own import files, limits
from wacbench.datasets.own.loading import load
from wacbench.datasets.own.options import FileOptions
from wacbench.errors import WacbenchError

X, LABELS = np.random.default_rng(0).normal(size=(30, 3)).round(2), np.arange(30) % 3
NAMES = np.array(list("xyz"))[LABELS]
FRAME = pd.DataFrame(X, columns=list("abc")).assign(type=NAMES)
ROWS = FRAME.to_csv(index=False, header=False)


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def reading(content=None, name="a.csv", **options):
        if isinstance(content, pd.DataFrame):
            content = content.to_csv(index=False)
        if content is not None:
            (tmp_path / name).write_text(content, encoding="utf-8")
        labelled = {} if options.keys() & {"clusters", "labels"} else {"label_column": "type"}
        return load(tmp_path / name, FileOptions(**{"scale": "none"} | labelled | options))

    return reading


COPIES = {
    "a copy": {"y": LABELS},
    "another coding": {"y": np.array([0.7, -4, 12.5])[LABELS]},
    "one-hot": {f"is {k}": k == LABELS for k in range(3)},
    "one-hot but the first": {f"is {k}": (k == LABELS) * 1 for k in (1, 2)},
    "binary digits": {"high": LABELS // 2, "low": LABELS % 2},
}


@pytest.mark.parametrize("copy", COPIES)
def test_a_copy_of_the_labels(read, copy):
    names = list(COPIES[copy])
    with pytest.raises(WacbenchError, match=f"from '{names[0]}'.* --ignore-col.* --keep-col"):
        read(FRAME.assign(**COPIES[copy]))
    assert read(ignore_columns=names).features == pytest.approx(X)
    assert read(keep_columns=names).features.shape == (30, 3 + len(names))


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_matrix])
def test_a_copy_in_an_array_beside_a_labels_file(read, form):
    np.savetxt("y.txt", LABELS, "%d")
    matrix = form(np.c_[X, LABELS + 5])
    np.savez("a.npz", matrix) if form is np.asarray else scipy.sparse.save_npz("a.npz", matrix)
    with pytest.raises(WacbenchError, match="--ignore-columns 4;"):
        read(name="a.npz", labels="y.txt")
    assert read(name="a.npz", labels="y.txt", ignore_columns="4").features.shape == (30, 3)


def test_a_trait_of_one_class_is_a_feature_with_a_note(read):
    assert "decides the value of 'wings'" in read(FRAME.assign(wings=LABELS == 1)).card.summary


@pytest.mark.parametrize("first", ["0,1,2,label", "0.5,high,0.1,x"])
def test_a_first_row_that_may_be_a_header(read, first):
    with pytest.raises(WacbenchError, match=r"line 1 may be a header .* --no-header"):
        read(f"{first}\n{ROWS}", clusters=3)
    assert len(read(clusters=3, header=True).features) == 30


def test_a_first_row_that_counts_is_kept_on_request(read):
    rows = "0,1,2\n" + FRAME[list("abc")].to_csv(index=False, header=False)
    with pytest.raises(WacbenchError, match="line 1 may be a header"):
        read(rows, clusters=3)
    assert read(clusters=3, header=False).features[0].tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"0.5,0.2\n{ROWS}", "line 1 has 2 fields, and the rows below have 4"),
        (f"0.5,,,x\n{ROWS}", r"row 1 \(line 1\), column 2 is missing"),
        (f"0.5,,1,x\nhigh,,,\n{ROWS}", r"line 2\), column '1' has 'high'"),
        (f"a,b,c\n{ROWS}", "line 1 has 3 headings, and the rows have 4 fields"),
        (f"a,b,c,type\n{ROWS}0.5,0.2,x\n", "line 32 has 3 fields"),
        (f"a,b,c,type\n{ROWS}Source: a lab\n", "line 32 has 1 field"),
        (f"a,b,c,type\n{ROWS}a,b,c,type\n{ROWS}", "line 32 repeats the header"),
        (f'a,b,c,type\n1,2,3,"two\nlines"\n{ROWS}1,2\n', "line 34 has 2 fields"),
        (f'a,b,c,type\n{ROWS}1,2,3,"x\n{ROWS}', "line 32 opens a quote.* --no-quotes"),
        ("size\n1,5\n2,25\n3,1\n", "line 2 may hold two numbers.* --separator tab"),
    ],
    ids=lambda text: text[:12],
)
def test_no_row_or_field_is_dropped(read, content, message):
    with pytest.raises(WacbenchError, match=message):
        read(content, clusters=2)


def test_the_flags_for_separators_and_quotes(read):
    one = read("size\n1,5\n2,25\n3,1\n", clusters=2, separator="tab")
    assert one.features.ravel() == pytest.approx([1.5, 2.25, 3.1])
    assert len(read(f'a,b,c,type\n{ROWS}1,2,3,"x\n{ROWS}', quotes=False).features) == 61


@pytest.mark.parametrize("row", ["1,2,0,7", "1,,2,0", "1,2"])
def test_a_row_of_arff_has_a_field_for_each_attribute(read, row):
    head = "@relation r\n@attribute a real\n@attribute b real\n@attribute type {0,1}\n@data\n"
    with pytest.raises(WacbenchError, match=r"line 8 has \d fields, and the table has 3"):
        read(f"{head}% remark\n1,2,1\n{row}\n", "a.arff")


def test_quotes_around_na_count_for_their_own_cell_alone(read):
    rows = [f'{n % 7},"NA",{"NA" if n == 4 else "xy"[n % 2]}' for n in range(20)]
    with pytest.raises(WacbenchError, match=r"label is missing in row 5 \(line 6\)\. "):
        read("\n".join(["a,region,type", *rows]))


@pytest.mark.parametrize("first", ["ash birch cedar", "7 8 9"])
def test_a_first_column_without_a_heading(read, first):
    text = FRAME[list("abc")].set_axis(np.array(first.split())[LABELS]).to_csv()
    assert read(text, label_column="1").labels.tolist() == LABELS.tolist()
    if first[0].isdigit():
        with pytest.raises(WacbenchError, match="may be an index"):
            read(label_column="first")
    else:
        assert read(label_column="first").labels.tolist() == LABELS.tolist()


@pytest.mark.parametrize(
    "written",
    [
        lambda row: str(list(row.astype(np.float32))),
        lambda row: repr(row.astype(np.float32)),
        lambda row: str(tuple(row)),
        lambda row: str(tuple(row.tolist())),
        lambda row: str([row.tolist()]),
        lambda row: f"tensor({row.tolist()}, device='cuda:0')",
        lambda row: f"tensor({row.tolist()}, grad_fn=<MeanBackward0>)",
        lambda row: "{" + ",".join(map(str, row)) + "}",
        lambda row: " ".join(map(str, row)),
        lambda row: f"c{tuple(row.tolist())}",
        lambda row: np.array2string(row, max_line_width=8),
        lambda row: ";".join(map(str, row)),
    ],
)
def test_vectors_as_programs_print_them(read, written):
    data = read(FRAME[["a", "type"]].assign(v=[*map(written, X)]))
    assert data.features[:, 1:] == pytest.approx(X)


@pytest.mark.parametrize(
    ("vector", "cause"),
    [
        ("[1. 2. ... 3.]", "was shortened"),
        ("[1, 2, 3.", "was shortened"),
        ("[1, 2]", "has 2 entries"),
        ("[1, 2, x]", "has 'x'"),
    ],
)
def test_a_broken_vector_is_placed(read, vector, cause):
    vectors = [*map(str, X[:-1].tolist()), vector]
    with pytest.raises(WacbenchError, match=rf"row 30 \(line 31\), column 'v' {cause}"):
        read(FRAME.assign(v=vectors))


def test_long_vectors_over_many_lines(read):
    values = np.tile(X, 300) + np.arange(900) / 7
    data = read(FRAME[["type"]].assign(v=list(values)))
    np.testing.assert_allclose(data.features, values, atol=1e-4)


def test_measurements_among_words_are_no_categories(read):
    with pytest.raises(WacbenchError, match=r"line 2\), column 'c' has '<LOD'.* --category-col"):
        read(FRAME.assign(c=["<LOD"] * 20 + [*X[20:, 2]]))


def test_embeddings_keep_their_proportions(read):
    values = X * [9, 3, 1]
    centred = values - values.mean(axis=0)
    expected = pytest.approx(centred / centred.std(), abs=1e-5)
    components = pd.DataFrame(values, columns=["PC1", "PC2", "PC3"])
    assert read(components, clusters=3, scale="auto").features == expected
    np.savez("a.npz", embeddings=values)
    assert read(name="a.npz", clusters=3, scale="auto").features == expected
    beside = read(FRAME[["a"]].assign(v=values.tolist()), clusters=3, scale="auto").features
    assert (beside[:, 0].std(), beside[:, 1:]) == (pytest.approx(1), expected)


def test_a_transposed_table_with_columns_that_are_no_items(read):
    genes = pd.DataFrame(X.T).add_prefix("s").assign(Chr=["X", "Y", "X"], Length=[900, 800, 750])
    text = genes.set_axis(list("abc")).to_csv()
    with pytest.raises(WacbenchError, match=r"text in 'Chr'.* --ignore-columns"):
        read(text, clusters=3, transpose=True)
    data = read(clusters=3, transpose=True, ignore_columns="chr,length,b")
    assert data.features == pytest.approx(X[:, ::2])
    assert "its rows are 's0', 's1'" in data.card.summary


def test_a_far_cell_of_a_workbook_counts_only_if_it_has_a_value(read):
    FRAME.to_excel("a.xlsx", index=False)
    book = openpyxl.load_workbook("a.xlsx")
    book.active["XFD50000"].font = openpyxl.styles.Font(bold=True)
    book.save("a.xlsx")
    assert read(name="a.xlsx").features == pytest.approx(X)
    book.active["XFD50000"] = 1
    book.save("a.xlsx")
    with pytest.raises(WacbenchError, match="values, and the limit is"):
        read(name="a.xlsx")


@pytest.mark.parametrize(
    ("limit", "labels"),
    [
        ("MAX_ROWS", b"1\n" * 2000),
        ("MAX_LINE", b"1," * 2000),
        ("MAX_FILE_BYTES", b"11111111\n" * 900),
    ],
    ids=["rows", "line", "bytes"],
)
def test_limits_hold_for_compressed_labels(read, monkeypatch, tmp_path, limit, labels):
    (tmp_path / "y.txt.gz").write_bytes(gzip.compress(labels))
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(WacbenchError, match=r"y.txt.gz: .* the limit is 1,000"):
        read(FRAME[list("abc")], labels="y.txt.gz")


def test_a_vectors_entries_are_counted_before_the_rows_are_parsed(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VALUES", 100)
    text = FRAME[["type"]].assign(v=X.tolist()).to_csv(index=False) + "a,ragged,row\n"
    with pytest.raises(WacbenchError, match="124 values or more, and the limit is 100"):
        read(text)


def test_an_r_file_is_refused_by_its_unpacked_size(read, monkeypatch):
    rdata.write_rda("a.rda", {"cells": pd.concat([FRAME] * 50, ignore_index=True)})
    monkeypatch.setattr(limits, "MAX_R_BYTES", 10_000)
    with pytest.raises(WacbenchError, match="unpacked, and the limit is 10,000"):
        read(name="a.rda")


def test_limits_hold_for_arrays_of_labels_and_for_vectors(read):
    with h5py.File("a.h5", "w") as file:
        file["X"] = X
        file.create_dataset("y", (10**12,), "i8", chunks=(1000,))
    with pytest.raises(WacbenchError, match="'y': it has 1,000,000,000,000 rows"):
        read(name="a.h5", clusters=3)
    wide = pd.DataFrame({"v": np.ones((2, 50_001)).tolist()})
    wide.to_parquet("a.parquet")
    wide.to_csv("a.csv")
    for name in ("a.parquet", "a.csv"):
        with pytest.raises(WacbenchError, match=r"50,00\d columns"):
            read(name=name, clusters=2)


@pytest.mark.parametrize("second", ["\ufeffos,type", '\ufeff"os","type"', "os , type "])
def test_a_second_header_of_joined_files(read, second):
    rows = FRAME[["type"]].set_axis(["mac", "linux"] * 15).to_csv(header=False)
    with pytest.raises(WacbenchError, match="line 32 repeats the header"):
        read(f"os,type\n{rows}{second}\n{rows}")


@pytest.mark.parametrize("summed", [["sum"], ["sum", "sum", "mean"]])
def test_totals_of_one_column_or_beside_a_mean(read, summed):
    frame = pd.DataFrame(X[:, : len(summed)] + 9).add_prefix("x")
    frame.loc["Total"] = [frame.iloc[:, n].agg(how) for n, how in enumerate(summed)]
    with pytest.raises(WacbenchError, match=r"line 32\) is the total"):
        read(frame.to_csv(), clusters=2)


def test_a_value_that_arff_does_not_declare(read):
    text = "@attribute a real\n@attribute type { x,\t'y z', NA }\n@data\n1,x\n2,'y z'\n4,NA\n8,x\n"
    assert read(text, "a.arff").card.class_names == ["NA", "x", "y z"]
    with pytest.raises(WacbenchError, match="'type' has 'w', which its @attribute lacks"):
        read(f"{text}3,w\n", "a.arff")


def test_a_zip_file_of_a_kind_that_python_cannot_unpack(read, tmp_path):
    FRAME.to_csv("a.csv.zip")
    content = bytearray((tmp_path / "a.csv.zip").read_bytes())
    # Deflate64, as Windows writes it.
    content[content.rindex(b"PK\x01\x02") + 10] = 9
    (tmp_path / "a.csv.zip").write_bytes(content)
    with pytest.raises(WacbenchError, match="it cannot be read"):
        read(name="a.csv.zip")


@pytest.mark.parametrize(
    ("name", "limit", "count"),
    [
        ("a.csv.gz", "MAX_ROWS", 10_000),
        ("a.csv.gz", "MAX_VALUES", 100_000),
        ("a.csv.gz", "MAX_FILE_BYTES", 1_000_000),
        ("a.svm.gz", "MAX_VALUES", 90_000),
    ],
)
def test_a_compressed_file_is_judged_by_its_start(read, monkeypatch, name, limit, count):
    values = np.random.default_rng(0).uniform(1, 9, (10_000, 10))
    is_sparse = "svm" in name
    fields = ["%d", *(f"{n}:%.7f" for n in range(9))] if is_sparse else "%.7f"
    np.savetxt(name, values, fields, delimiter=" ")
    monkeypatch.setattr(files, "SAMPLE", 200_000)
    monkeypatch.setattr(limits, limit, int(0.8 * count))
    with pytest.raises(WacbenchError, match="by an estimate from its start"):
        read(name=name, clusters=2)
    monkeypatch.setattr(limits, limit, count)
    assert read(name=name, clusters=2).features.shape[0] == 10_000
