"""Tables with categories and gaps, from the file to a saved model's new rows."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from wacbench.datasets.own.loading import load
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.originals import originals
from wacbench.datasets.own.scaling import Scaling
from wacbench.engine.single_model import fit_model, label_rows
from wacbench.errors import WacbenchError
from wacbench.methods import KMeans
from wacbench.metrics import accuracy
from wacbench.models import MODEL, ScaledModel, load_model, save_model
from wacbench.planning.user_data import user_dataset
from wacbench.storage import Format, read_arrays, write_arrays

RANDOM, ROWS = np.random.default_rng(0), np.arange(60)
GROUPS = ROWS % 3
CUSTOMERS = pd.DataFrame(
    {
        "name": [f"c{n}" for n in ROWS],
        "age": (20 + 20 * GROUPS + RANDOM.normal(size=60)).round(1),
        "plan": np.array(["basic", "gold", "gold"])[GROUPS],
        "spend": (500 - 100 * GROUPS + RANDOM.normal(size=60)).round(1),
        "group": GROUPS,
    }
)
GAPPY = CUSTOMERS.assign(
    age=CUSTOMERS["age"].mask(ROWS == 4), plan=CUSTOMERS["plan"].mask(ROWS == 7)
)
COMPLETE = ~np.isin(ROWS, (4, 7))


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def reading(frame, **options):
        frame.to_csv("a.csv", index=False)
        return load(tmp_path / "a.csv", FileOptions(**{"label_column": "group"} | options))

    return reading


def standard(frame):
    numbers = frame[["age", "spend"]].to_numpy()
    return (numbers - numbers.mean(axis=0)) / numbers.std(axis=0)


def test_categories_follow_the_numbers_with_a_feature_for_each_value(read):
    data = read(CUSTOMERS)
    expected = np.c_[standard(CUSTOMERS), GROUPS == 0, GROUPS > 0]
    assert data.features == pytest.approx(expected, abs=1e-6)
    assert (data.columns, data.card.shape) == (["age", "spend", "plan"], (60, 4))
    assert "'plan' (2 values)" in data.card.summary


@pytest.mark.parametrize("scale", ["standard", "min-max", "none"])
def test_another_category_is_as_far_as_another_row_is_in_a_number(read, scale):
    features = read(CUSTOMERS, scale=scale).features.astype(float)
    in_a_number = np.mean((features[:, None, :2] - features[None, :, :2]) ** 2)
    assert np.sum((features[0, 2:] - features[1, 2:]) ** 2) == pytest.approx(in_a_number, rel=1e-4)


def test_rare_values_share_a_feature(read):
    plans = ["a", "b"] * 147 + ["c"] * 3 + ["d", "d", "e"]
    data = read(
        pd.DataFrame({"plan": plans, "os": ["x", "y", "y"] * 100}), label_column=None, clusters=2
    )
    assert data.features[:, :4].sum(axis=0).tolist() == [147, 147, 3, 3]
    assert "'plan' (3 values, and 2 rare ones as one)" in data.card.summary


@pytest.mark.parametrize("above", ["", "Plans, by customer\n\n"])
@pytest.mark.parametrize("form", [{}, {"index": False}, {"index": False, "header": False}])
def test_a_table_of_categories_alone(tmp_path, above, form):
    text = CUSTOMERS[["plan"]].assign(os=["x", "y"] * 30).to_csv(**form)
    (tmp_path / "a.csv").write_text(text if "header" in form else above + text)
    features = load(tmp_path / "a.csv", FileOptions(clusters=2)).features
    assert np.array_equal(features[:, 1:3], np.c_[GROUPS > 0, ROWS % 2 == 0])


def test_letter_case_and_spaces_make_no_new_category(read):
    untidy = CUSTOMERS.assign(plan=["BASIC", " Gold ", *CUSTOMERS["plan"][2:]])
    assert np.array_equal(read(untidy).features, read(CUSTOMERS).features)


def test_classes_are_spelt_alike_but_letters_and_genotypes_keep_their_case(read):
    untidy = np.array(["ASH", "oak.", "elm", *["ash", "oak", "elm"] * 19])
    data = read(CUSTOMERS.assign(group=untidy, gene=["AA", "Aa", "aa", "aa"] * 15))
    assert data.card.class_names == ["ash", "elm", "oak"]
    assert "one class each: 'ASH' and 'ash', 'oak.' and 'oak'" in data.card.notes
    assert "'gene' (3 values)" in data.card.summary
    assert read(CUSTOMERS.assign(group=list("aAb") * 20)).card.class_names == ["A", "a", "b"]


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("remark", [f"called {n} times" for n in ROWS], "text"),
        ("remark", [f"the parcel came {n % 4} days late again" for n in ROWS], "text"),
        ("joined", [f"2024-01-0{n % 4 + 1}" for n in ROWS], "text"),
        ("joined", [f"1/{n % 4 + 1}/2024 10:00" for n in ROWS], "text"),
        ("phone", [f"+49 171 555 01{n:02}" for n in ROWS], "text"),
        ("phone", [f"(555) 123-45{n:02}" for n in ROWS], "text"),
        ("country", "France", "text"),
        ("remark", ["call back", "call back", "moved", *[None] * 57], "text"),
        ("store_id", [f"S{n % 4}" for n in ROWS], "an id"),
    ],
)
def test_free_text_dates_and_ids_stay_out(read, name, values, why):
    data = read(CUSTOMERS.drop(columns="name").assign(**{name: values}))
    assert data.features.shape == (60, 4)
    assert f"left out as {why}: {name!r}" in data.card.notes


@pytest.mark.parametrize("bands", ["18-25 26-35", "(0,10] (10,20]", "[0,10) [10,20)", "<=50K >50K"])
def test_bands_are_categories(read, bands):
    assert read(CUSTOMERS.assign(band=bands.split() * 30)).columns[-1] == "band"


def test_numbers_that_are_categories(read):
    frame = CUSTOMERS.assign(zip=["02134", "90210", "02134", "10001"] * 15)
    assert (
        "'zip' is a feature, but is named like a code (see --category" in read(frame).card.summary
    )
    features = read(frame, category_columns="ZIP").features
    assert features[:4, 4:].tolist() == [[1, 0, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0]]


def test_a_category_that_is_the_labels_is_refused_despite_its_gaps(read):
    copy = np.where(ROWS == 5, None, np.array(list("xyz"))[GROUPS])
    with pytest.raises(WacbenchError, match="read from 'segment'"):
        read(GAPPY.drop(columns="plan").assign(segment=copy), missing="impute")


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx"])
def test_other_formats_give_the_same(read, tmp_path, name):
    typed = GAPPY.astype({"plan": "category"})
    typed.to_parquet(name) if "parquet" in name else typed.to_excel(name)
    data = load(tmp_path / name, FileOptions(label_column="group", missing="impute"))
    assert np.array_equal(data.features, read(GAPPY, missing="impute").features)


def test_gaps_are_refused_with_the_choices(read):
    places = r"row 5 \(line 6\), column 'age' is missing; row 8 \(line 9\), column 'plan'"
    with pytest.raises(WacbenchError, match=f"{places}.* 2 of 60 rows .*--missing drop .* impute"):
        read(GAPPY)


def test_dropping_equals_a_file_without_those_rows(read):
    data = read(GAPPY.assign(group=CUSTOMERS["group"].mask(ROWS == 4)), missing="drop")
    clean = read(CUSTOMERS[COMPLETE])
    assert (data.features == pytest.approx(clean.features)) and (data.labels == clean.labels).all()
    assert "2 of 60 rows are dropped" in data.card.summary
    with pytest.raises(WacbenchError, match="60 of 60 rows are dropped"):
        read(GAPPY.assign(spend=[None] * 4 + [1] + [None] * 55), missing="drop")


@pytest.mark.parametrize("columns", [["group"], ["name", "group"]])
def test_a_labels_file_lines_up_with_the_rows_that_are_kept(read, columns):
    CUSTOMERS[columns].to_csv("y.csv", index=False)
    data = read(GAPPY.drop(columns="group"), labels="y.csv", missing="drop")
    assert data.labels.tolist() == GROUPS[COMPLETE].tolist()


@pytest.mark.parametrize("gap", [0, 4])
def test_a_gap_in_a_single_column_is_a_row_and_labels_need_no_header(read, gap):
    np.savetxt("y.txt", GROUPS, "%d")
    data = read(
        CUSTOMERS[["age"]].drop(gap).reindex(ROWS),
        labels="y.txt",
        label_column=None,
        missing="drop",
    )
    assert data.labels.tolist() == np.delete(GROUPS, gap).tolist()


def test_imputing_equals_a_file_with_the_median_and_the_commonest_value(read):
    data = read(GAPPY, missing="impute")
    filled = GAPPY.fillna({"age": GAPPY["age"].median(), "plan": "gold"})
    assert data.features == pytest.approx(read(filled).features)
    assert "1 in column 'age', 1 in column 'plan'" in data.card.summary
    with pytest.raises(WacbenchError, match="column 'spend' is infinite"):
        read(GAPPY.assign(spend=[np.inf, *GAPPY["spend"][1:]]), missing="impute")


def test_gaps_in_sparse_data(tmp_path):
    matrix = scipy.sparse.csr_matrix([[1, 0], [np.nan, 2], [3, 0], [8, 1]])
    scipy.sparse.save_npz(tmp_path / "a.npz", matrix)
    for missing, first in (("drop", [1, 3, 8]), ("impute", [1, 3, 3, 8])):
        data = load(tmp_path / "a.npz", FileOptions(clusters=2, scale="none", missing=missing))
        assert data.features.toarray()[:, 0].tolist() == first


def test_rows_without_a_text_are_counted_or_dropped(read):
    frame = CUSTOMERS.assign(note=["red cat", "big dog", ""] * 20)
    options = {"text_column": "note", "label_column": None, "clusters": 2}
    assert "20 rows have no text" in read(frame, **options).card.summary
    assert read(frame, missing="drop", **options).texts == ["red cat", "big dog"] * 20


@pytest.mark.parametrize("missing", ["drop", "impute"])
def test_the_originals_are_the_files_own_values(read, tmp_path, missing):
    GAPPY.to_csv("a.csv", index=False)
    options = FileOptions(label_column="group", missing=missing)
    found = originals(user_dataset("a.csv", "a.csv", options)[1])
    expected = GAPPY[COMPLETE] if missing == "drop" else GAPPY
    assert found.table.to_csv(index=False) == expected[["age", "spend", "plan"]].to_csv(index=False)
    assert (found.file_rows.tolist(), found.n_file_rows) == (list(expected.index), 60)
    assert found.row_names == expected["name"].tolist()


@pytest.mark.filterwarnings("ignore:Variable names are not unique")
def test_the_originals_tell_genes_of_one_name_apart(read):
    anndata = pytest.importorskip("anndata")
    genes = pd.DataFrame(index=pd.Index(["a", "b", "a"], dtype=object))
    anndata.AnnData(RANDOM.normal(size=(9, 3)), var=genes).write_h5ad("a.h5ad")
    found = originals(user_dataset("a.h5ad", "a.h5ad", FileOptions(clusters=2))[1])
    assert list(found.table) == ["a", "b", "a (2)"]


class TestSavedModel:
    @pytest.fixture(autouse=True)
    def folder(self, tmp_path):
        self.data, self.model, self.out = (tmp_path / n for n in ("a.csv", "model", "out.csv"))

    def fit(self, frame, header=True, **options):
        frame.to_csv(self.data, index=False, header=header)
        run = {"seed": 0, "budget": "quick", "device": "cpu", "options": {"clusters": 3} | options}
        fit_model(self.data, "kmeans", self.model, self.out, **run)
        return pd.read_csv(self.out)["cluster"]

    def predict(self, frame, header=True, **options):
        frame.to_csv(self.data, index=False, header=header)
        label_rows(self.model, self.data, self.out, "cpu", options)
        return pd.read_csv(self.out)["cluster"]

    @pytest.mark.parametrize("missing", ["drop", "impute"])
    def test_it_repeats_its_steps_and_dropped_rows_keep_their_place(self, missing, capsys):
        fitted = self.fit(GAPPY, missing=missing, ignore_columns="group")
        assert fitted.notna().tolist() == (COMPLETE | (missing == "impute")).tolist()
        assert accuracy(GROUPS[COMPLETE], fitted[COMPLETE].astype(int)) == 1
        assert self.predict(GAPPY.iloc[:, ::-1].rename(columns=str.upper)).equals(fitted)
        assert capsys.readouterr().err.count("2 of 60 rows") == 2
        assert self.predict(GAPPY[6:7]).tolist() == [fitted[6]]

    def test_an_unseen_value_is_as_far_from_every_known_one(self, capsys):
        self.fit(CUSTOMERS.drop(columns="group"))
        new, model = CUSTOMERS[:2].assign(plan=["trial", "GOLD"]), load_model(self.model, "cpu")
        expected = np.c_[standard(CUSTOMERS)[:2], [[0, 0], [0, 1]]]
        assert model._features(new) == pytest.approx(expected, abs=1e-6)
        assert self.predict(new).tolist() == model.predict(new).tolist()
        assert "taken as rare values of 'plan': 'trial'" in capsys.readouterr().err

    def test_an_unseen_value_joins_the_rare_ones_and_codes_match_as_numbers(self):
        codes = ["00501", *["02134", "90210"] * 29, "10001"]
        self.fit(CUSTOMERS[["age"]].assign(zip=codes), category_columns="zip")
        new = pd.DataFrame({"zip": [2134, 77777, 501], "age": 30})
        features = load_model(self.model, "cpu")._features(new)
        assert features[:, 1:].tolist() == [[1, 0, 0], [0, 0, 1], [0, 0, 1]]

    def test_without_a_choice_it_fills_nothing_in(self):
        self.fit(CUSTOMERS.drop(columns="group"))
        with pytest.raises(WacbenchError, match="column 'age' is missing"):
            self.predict(GAPPY)
        with pytest.raises(WacbenchError, match="Fit it with --missing impute"):
            self.predict(GAPPY, missing="impute")
        with pytest.raises(ValueError, match="missing values"):
            load_model(self.model, "cpu").predict(GAPPY[5:9])
        assert self.predict(GAPPY, missing="drop").notna().tolist() == COMPLETE.tolist()

    def test_without_a_header(self):
        table = CUSTOMERS[["age", "plan", "spend"]]
        fitted = self.fit(table, header=False)
        assert self.predict(table[:2], header=False).equals(fitted[:2])

    def test_one_of_version_1_finds_words_as_it_did(self):
        words = ["股票上涨", "कमल", "cat"]
        estimator = KMeans(3, random_state=0).fit(np.eye(3))
        save_model(
            ScaledModel(estimator, Scaling("none", np.zeros(3), np.ones(3)), words), self.model
        )
        arrays, facts = read_arrays(self.model, MODEL)
        del facts["encoding"], facts["text_column"]
        write_arrays(self.model, Format("model", 1), arrays, facts)
        new = pd.DataFrame({"note": ["股票上涨。", "कमला", "a cat"]})
        assert self.predict(new, text_column="note").tolist() == estimator.labels_.tolist()

    def test_it_remembers_its_column_of_text(self):
        notes = CUSTOMERS.assign(note=np.array(["red cat", "big dog", "old fish"])[GROUPS])
        fitted = self.fit(notes, text_column="note")
        assert self.predict(notes).equals(fitted)
        assert load_model(self.model, "cpu").predict(notes).tolist() == fitted.tolist()

    def test_in_python_it_reads_a_frame_as_it_would_a_file(self):
        table = GAPPY.drop(columns="group").assign(v=RANDOM.random((60, 2)).tolist())
        fitted = self.fit(table, missing="impute")
        model = load_model(self.model, "cpu")
        assert model.predict(table.iloc[:, ::-1].rename(columns=str.upper)).tolist() == [*fitted]
        with pytest.raises(ValueError, match="unknown column 'plan'"):
            model.predict(table.drop(columns="plan"))
