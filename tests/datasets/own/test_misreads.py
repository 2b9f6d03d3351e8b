"""Kinds of file that are easily misread without a word."""

import numpy as np
import pandas as pd
import pytest
import rdata
import scipy.io
import scipy.sparse
from PIL import Image

from wacbench.analysis.scoring import score
from wacbench.datasets.own.loading import load
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.shuffling import in_source_order
from wacbench.engine.request import plan_from
from wacbench.errors import WacbenchError
from wacbench.methods import KMeans
from wacbench.metrics import accuracy

RANDOM = np.random.default_rng(0)
X, LABELS = RANDOM.normal(size=(30, 3)).round(2), np.arange(30) % 3
FRAME = pd.DataFrame(X, columns=list("abc")).assign(type=np.array(list("xyz"))[LABELS])
IDS = [f"s{n}" for n in range(30)]


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(tmp_path, name, text=None, **options):
    if text is not None:
        (tmp_path / name).write_text(text)
    labelled = {} if options.keys() & {"clusters", "label_column"} else {"label_column": "type"}
    return load(tmp_path / name, FileOptions(**{"scale": "none"} | labelled | options))


@pytest.mark.parametrize(
    ("headings", "values"),
    [
        ([2019, 2020, 2021], X),
        ([2019, 2020, 2021], RANDOM.integers(1000, 3000, (30, 3))),
        ([700.5, 512.2, 400.1], X),
        ([-1, 0, 2], X),
        ([2021, 2019, 2020], X),
        ([2019], X[:, :1]),
        ([0.5, 1.5, 1.25], X),
    ],
)
def test_a_header_of_numbers(tmp_path, headings, values):
    text = pd.DataFrame(values, pd.Index(IDS, name="country"), headings).to_csv()
    with pytest.raises(WacbenchError, match=r"line 1 .* --header"):
        read(tmp_path, "a.csv", text, clusters=3)
    assert read(tmp_path, "a.csv", clusters=3, header=True).features == pytest.approx(values)
    assert len(read(tmp_path, "a.csv", clusters=3, header=False).features) == 31


@pytest.mark.parametrize("separator", [";", "\t"])
def test_points_that_may_mark_thousands(tmp_path, separator):
    text = "a;b;type\n2.852;7;x\n570;3;y\n1.998;3;y\n".replace(";", separator)
    with pytest.raises(
        WacbenchError, match=r"line 2\), column 'a' has '2\.852', .* --thousands \."
    ):
        read(tmp_path, "a.csv", text)
    assert read(tmp_path, "a.csv", thousands=".").features[:, 0].tolist() == [2852, 570, 1998]
    assert read(tmp_path, "a.csv", decimal=".").features[0, 0] == pytest.approx(2.852)


@pytest.mark.parametrize("ids", [IDS, list(range(100, 130))])
def test_labels_and_imported_clusters_are_joined_by_id(tmp_path, ids):
    FRAME[list("abc")].assign(id=ids).to_csv("a.csv", index=False)
    labels = FRAME[["type"]].assign(id=ids).sample(frac=1, random_state=0)[["id", "type"]]
    labels.to_csv("labels.csv", index=False)
    assert np.array_equal(read(tmp_path, "a.csv", labels="labels.csv").labels, LABELS)
    options = {"datasets": "a.csv", "labels": "labels.csv", "methods": "labels.csv", "seeds": 1}
    (task,) = plan_from(options, "quick").tasks.values()
    assert accuracy(LABELS, in_source_order(task.estimator("cpu").fit_predict(None))) == 1
    labels.replace(ids[3], 999).to_csv("labels.csv", index=False)
    with pytest.raises(WacbenchError, match=f"some of the data's ids, but not '{ids[3]}'"):
        read(tmp_path, "a.csv", labels="labels.csv")


@pytest.mark.parametrize(
    ("spelt", "separator"),
    [("{:,}", ";"), ("{:,}", "\t"), ("{:_}", ",")],
)
def test_marks_beside_whole_hundreds_however_far_down(tmp_path, spelt, separator):
    values = [570, 12] * 150 + [2852]
    column = [spelt.format(value).replace("_", ".") for value in values]
    text = pd.DataFrame({"a": column, "b": 1}).to_csv(index=False, sep=separator)
    mark = column[-1][1]
    with pytest.raises(WacbenchError, match=r"line 302.* .?2.852.* --thousands"):
        read(tmp_path, "a.csv", text, clusters=2)
    assert read(tmp_path, "a.csv", clusters=2, thousands=mark).features[:, 0].tolist() == values


def test_three_decimals_beside_a_ceiling_are_decimals(tmp_path):
    shares = [100, 100, *RANDOM.uniform(50, 99, 28).round(3)]
    data = read(tmp_path, "a.csv", FRAME.assign(a=shares).to_csv(index=False))
    assert data.features[:, 0] == pytest.approx(shares)


@pytest.mark.parametrize("marks", [",.", ".,", "\u00a0,", "'."])
def test_thousands_that_can_be_read_in_one_way_only(tmp_path, marks):
    text = "a;type\n1,547.25;x\n980.5;y\n2,000;y\n".translate(str.maketrans(",.", marks))
    data = read(tmp_path, "a.csv", text)
    assert data.features[:, 0].tolist() == [1547.25, 980.5, 2000]
    assert "a mark between thousands" in data.card.summary


def test_a_thousands_mark_in_the_wrong_place_is_not_dropped(tmp_path):
    with pytest.raises(WacbenchError, match=r"line 3\), column 'a' has '3\.5'"):
        read(tmp_path, "a.csv", "a;type\n2.852;x\n3.5;y\n7;y\n", thousands=".")


def test_stray_quotes_before_blank_or_short_rows(tmp_path):
    frame = FRAME.assign(note=["ok"] * 3 + ['"big'] + ["ok"] * 10 + ['5"'] + ["ok"] * 15, more="")
    tabs = frame.to_csv(index=False, sep="\t", quoting=3).replace("big\t\n", "big\t\n\n")
    assert read(tmp_path, "a.tsv", tabs, ignore_columns="note").features == pytest.approx(X)
    with pytest.raises(WacbenchError, match="line 5 opens a quote"):
        read(tmp_path, "a.csv", frame.to_csv(index=False, quoting=3).replace("big,\n", "big\n"))


def test_quoted_letters_with_commas_and_line_breaks_are_no_stray_quotes(tmp_path):
    letters = ["Dear Bob, hello,\nthanks, and goodbye, Ann"] * 29 + ["long " * 30_000]
    text = pd.DataFrame({"letter": letters, "type": LABELS}).to_csv(index=False)
    assert read(tmp_path, "a.csv", text, text_column="letter").texts == [*map(str.strip, letters)]


def test_raw_counts_of_cells_and_their_other_arrays(tmp_path):
    anndata = pytest.importorskip("anndata")
    random = np.random.default_rng(0)
    rates = random.gamma(2, size=(3, 40))[LABELS] * random.lognormal(3, 1.2, (30, 1))
    counts = random.poisson(rates).astype(np.float32)
    cells = anndata.AnnData(scipy.sparse.csr_matrix(counts), FRAME[["type"]].set_axis(IDS))
    cells.obsm["X_pca"], cells.layers["halved"] = X, counts / 2
    cells.write_h5ad("a.h5ad")
    data = read(tmp_path, "a.h5ad", scale="auto")
    expected = np.log(
        1 + np.median(counts.sum(axis=1)) * counts / counts.sum(axis=1, keepdims=True)
    )
    assert data.features.toarray() == pytest.approx(expected, rel=1e-5)
    assert "library size" in data.card.summary
    assert accuracy(LABELS, KMeans(3, random_state=0).fit_predict(data.features)) > 0.9
    assert read(tmp_path, "a.h5ad", array="X_pca").features == pytest.approx(X)
    assert read(tmp_path, "a.h5ad", array="halved").features == pytest.approx(counts / 2)


def test_counts_in_other_formats_name_the_scalings(tmp_path):
    np.save("a.npy", RANDOM.poisson(RANDOM.lognormal(0, 1, (30, 1)) * np.ones(50)))
    assert "--scale log-counts" in read(tmp_path, "a.npy", clusters=3, scale="auto").card.summary


def test_cells_with_an_embedding_alone_and_ids_of_their_own(tmp_path):
    anndata = pytest.importorskip("anndata")
    obs = FRAME[["type"]].assign(barcode=IDS).rename(index=str)
    anndata.AnnData(obs=obs, obsm={"X_pca": X}).write_h5ad("a.h5ad")
    with pytest.raises(WacbenchError, match=r"X_pca \(see --array\)"):
        read(tmp_path, "a.h5ad")
    data = read(tmp_path, "a.h5ad", array="X_pca", id_column="barcode")
    assert (data.ids, data.features) == (IDS, pytest.approx(X))


def test_arrays_name_their_ids_and_a_vector_is_not_taken_for_the_features(tmp_path):
    np.savez("a.npz", values=X, type=LABELS, names=IDS)
    assert read(tmp_path, "a.npz", id_column="names").ids == IDS
    np.savez("a.npz", x=X[:, 0], y=X[:, 1])
    with pytest.raises(WacbenchError, match=r"'x' has one axis.* --array"):
        read(tmp_path, "a.npz", clusters=3)


def test_images_along_the_last_axis(tmp_path):
    pixels = RANDOM.random((30, 4, 5))
    scipy.io.savemat("a.mat", {"X": np.moveaxis(pixels, 0, 2), "type": LABELS})
    with pytest.raises(WacbenchError, match="give --transpose"):
        read(tmp_path, "a.mat")
    assert read(tmp_path, "a.mat", transpose=True).features == pytest.approx(pixels.reshape(30, 20))


@pytest.mark.parametrize("named", [True, False])
def test_a_table_whose_items_are_its_columns(tmp_path, named):
    text = FRAME[list("abc")].set_axis(IDS).T.to_csv(header=named, index=named)
    data = read(tmp_path, "a.csv", text, clusters=3, transpose=True)
    assert data.features == pytest.approx(X)
    assert (data.columns, data.ids) == ((list("abc"), IDS) if named else (None, None))


def test_a_wide_array_of_whole_numbers_gets_one_note(tmp_path):
    np.save("a.npy", np.arange(12 * 5000).reshape(12, 5000))
    _, note = read(tmp_path, "a.npy", clusters=3).card.notes
    assert "and 4,995 more is a feature, but could be an id" in note


def test_three_axes_are_images_with_a_note_until_the_user_says_otherwise(tmp_path):
    np.save("a.npy", RANDOM.normal(size=(30, 5, 2)) * [1, 1000])
    assert "--no-images" in read(tmp_path, "a.npy", clusters=3).card.summary
    series = read(tmp_path, "a.npy", clusters=3, images=False, scale="auto")
    assert (series.card.kind, series.features.std(axis=0)) == ("dense", pytest.approx(1, abs=1e-5))


@pytest.mark.parametrize("layout", ["last", "first", "alpha", "folder"])
def test_colour_images(tmp_path, layout):
    pixels = RANDOM.integers(256, size=(6, 5, 7, 3), dtype=np.uint8)
    arrays = {"last": pixels, "first": pixels.transpose(0, 3, 1, 2)}
    arrays["alpha"] = np.concatenate([pixels, pixels[..., :1]], axis=3)
    if layout == "folder":
        for number, image in enumerate(pixels):
            (tmp_path / f"pets/{number // 3}").mkdir(parents=True, exist_ok=True)
            Image.fromarray(image).save(f"pets/{number // 3}/{number}.PNG")
        (tmp_path / "pets/0/._0.PNG").write_text("a Mac's copy")
        assert plan_from({"datasets": "pets", "methods": "gar"}, "quick").runs
    else:
        np.savez("a.npz", X=arrays[layout], y=np.arange(6) // 3)
    data = read(tmp_path, "pets" if layout == "folder" else "a.npz", label_column=None)
    assert (data.card.image_shape, data.labels.tolist()) == ((5, 21), [0, 0, 0, 1, 1, 1])
    assert np.array_equal(data.features.reshape(6, 5, 21)[:, :, 7:14], pixels[..., 1])


def test_unlabelled_rows_are_clustered_but_not_scored(tmp_path):
    text = FRAME.assign(type=np.where(np.arange(30) < 6, -1, LABELS)).to_csv(index=False)
    assert "--unlabelled=-1" in read(tmp_path, "a.csv", text).card.summary
    data = read(tmp_path, "a.csv", unlabelled="-1")
    assert (data.card.n_classes, len(data.features)) == (3, 30)
    assert score(data.labels, {"clusters": np.where(np.arange(30) < 6, 0, LABELS)})["acc"] == 1


@pytest.mark.parametrize("mark", ["", "NA", "?"])
def test_missing_labels_on_request(tmp_path, mark):
    text = FRAME.assign(type=[mark, *LABELS[1:]]).to_csv(index=False)
    with pytest.raises(WacbenchError, match="--unlabelled=NA"):
        read(tmp_path, "a.csv", text)
    assert read(tmp_path, "a.csv", unlabelled="NA").labels.tolist() == [-1, *LABELS[1:]]


@pytest.mark.parametrize("scale", ["standard", "min-max"])
def test_a_column_that_differs_only_by_rounding_is_constant(tmp_path, scale):
    text = FRAME.assign(c=np.where(LABELS, 0.3, 0.1 + 0.2 + 1e-16)).to_csv(index=False)
    assert read(tmp_path, "a.csv", text, scale=scale).features[:, 2] == pytest.approx(0, abs=1e-9)


def test_whole_numbers_that_repeat_are_no_id_and_the_user_can_name_one(tmp_path):
    columns = {
        "heat_index": np.arange(30) ** 2,
        "NO": np.arange(30) % 4,
        "key": np.arange(30) % 5,
        "tag": "007",
    }
    data = read(tmp_path, "a.csv", FRAME.assign(**columns).to_csv(index=False), id_column="tag")
    assert (data.columns[3:], data.ids) == (["heat_index", "NO", "key"], ["007"] * 30)


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize("header", ["a b c type", "a,b,c,type"])
def test_numpys_header(tmp_path, delimiter, header):
    np.savetxt("a.txt", np.c_[X, LABELS], header=header, delimiter=delimiter)
    data = read(tmp_path, "a.txt")
    assert (data.columns, data.features) == (list("abc"), pytest.approx(X))


def test_na_in_quotes_is_a_class(tmp_path):
    frame = FRAME.replace("x", "NA")
    assert read(tmp_path, "a.csv", frame.to_csv(quoting=2)).card.class_names == ["NA", "y", "z"]
    frame.to_excel("a.xlsx")
    assert read(tmp_path, "a.xlsx").card.class_names == ["NA", "y", "z"]
    with pytest.raises(WacbenchError, match="label is missing in row 1"):
        read(tmp_path, "a.csv", frame.to_csv())


def test_a_column_of_vectors(tmp_path):
    FRAME[["type"]].assign(embedding=list(X)).to_parquet("a.parquet")
    assert read(tmp_path, "a.parquet").features == pytest.approx(X)


def test_labels_that_fit_the_columns_name_transpose(tmp_path):
    scipy.io.mmwrite("a.mtx", scipy.sparse.coo_matrix(X.T))
    np.savetxt("labels.txt", LABELS, "%d")
    with pytest.raises(WacbenchError, match="fit the data's columns: see --transpose"):
        read(tmp_path, "a.mtx", labels="labels.txt")
    data = read(tmp_path, "a.mtx", labels="labels.txt", transpose=True)
    assert data.features.toarray() == pytest.approx(X)


@pytest.mark.parametrize("name", ["runs.csv", "assignments/cells.csv"])
def test_no_output_overwrites_an_input(tmp_path, name):
    (tmp_path / "assignments").mkdir()
    FRAME.to_csv(name)
    options = {"datasets": name, "label_column": "type", "methods": "kmeans", "out": "."}
    with pytest.raises(WacbenchError, match="would be overwritten"):
        plan_from(options, "quick")


@pytest.mark.parametrize("heading", ["2020-01-0{}", "1/2{}/20", "0{}:00", "{}5%", "(1, {})"])
@pytest.mark.parametrize("index", [True, False])
def test_days_times_and_percentiles_head_plain_numbers(tmp_path, heading, index):
    names = [heading.format(n) for n in (1, 2, 3)]
    text = pd.DataFrame(X, pd.Index(IDS, name="country"), names).to_csv(index=index)
    data = read(tmp_path, "a.csv", text, clusters=3)
    assert (data.columns, data.features) == (names, pytest.approx(X))


def test_a_word_over_numbers_makes_numbered_columns_a_header(tmp_path):
    text = pd.DataFrame(X).assign(y=LABELS).to_csv(index=False)
    assert read(tmp_path, "a.csv", text, label_column="last").features == pytest.approx(X)


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.parquet"])
def test_no_level_of_an_index_is_a_feature(tmp_path, name):
    frame = FRAME.set_axis(pd.MultiIndex.from_product([range(5), range(6)]))
    {"a.csv": frame.to_csv, "a.xlsx": frame.to_excel, "a.parquet": frame.to_parquet}[name](name)
    assert read(tmp_path, name).features == pytest.approx(X)


def test_the_row_names_of_an_r_frame_are_ids(tmp_path):
    rdata.write_rda("a.rda", {"cells": FRAME.set_axis(IDS)})
    data = read(tmp_path, "a.rda")
    assert (data.ids, data.features) == (IDS, pytest.approx(X))


def test_a_class_of_one_row_is_named(tmp_path):
    (tmp_path / "y.txt").write_text("\n".join(["species", *FRAME["type"][1:]]))
    text = FRAME[list("abc")].to_csv(index=False)
    assert "or slips: 'species'" in read(tmp_path, "a.csv", text, labels="y.txt").card.summary
