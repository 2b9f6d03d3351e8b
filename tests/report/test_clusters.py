"""The clusters' files and their part of the page, from small files of each kind."""

import base64
import io
import re

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from PIL import Image

from support.in_process import reported
from wacbench.engine import outputs
from wacbench.engine.request import plan_from
from wacbench.errors import WacbenchError
from wacbench.metrics import accuracy
from wacbench.report.trait_words import number, percent

GROUPS = np.arange(90) % 3
NOISE = np.random.default_rng(0).normal(size=(3, 90))
BIRDS = pd.DataFrame(
    {
        "name": [f"=bird {row}" for row in range(90)],
        "<b>mass</b>": np.round(3000 + 1000 * GROUPS + 50 * NOISE[0]),
        "=rank": np.round(10 * (GROUPS == 1) + NOISE[1], 2),
        "cluster": np.round(10 * (GROUPS == 2) + NOISE[2], 2),
    }
)
TOPICS = ["rain cloud storm", "goal match <i>team</i>", "=bread butter cheese"]

pytestmark = pytest.mark.usefixtures("working_folder")


def run(dataset, **options):
    usual = {"datasets": dataset, "methods": "kmeans", "seeds": 1, "clusters": 3, "out": "out"}
    return reported(usual | {"figures": False, "check": False} | options)


def sheet(plan, name):
    (dataset,) = plan.datasets
    return pd.read_csv(plan.store.folder / "clusters" / dataset / f"{name}.csv")


def assignments(plan):
    return pd.read_csv(next(plan.store.folder.glob("assignments/*")))


def page(plan):
    return (plan.store.folder / "report.html").read_text(encoding="utf-8")


def test_a_table_is_described_in_its_own_columns_and_units():
    BIRDS.to_csv("birds.csv", index=False)
    plan = run("birds.csv", methods="kmeans,gmm", seeds=2)
    assigned = assignments(plan)
    assert list(assigned) == [
        *("row", "id", "kmeans recommended", "gmm recommended"),
        *("kmeans agreement", "gmm agreement"),
        *("kmeans seed 0", "kmeans seed 1", "gmm seed 0", "gmm seed 1"),
    ]
    clusters = assigned["kmeans recommended"]
    assert accuracy(GROUPS, clusters) == 1
    assert assigned.filter(regex="seed|recommended").eq(clusters, axis=0).all(axis=None)
    assert sheet(plan, "clusters")[["size", "agreement"]].to_numpy().tolist() == [[30, 1]] * 6

    traits = sheet(plan, "traits").query("method == 'gmm' and name == '<b>mass</b>'")
    expected = BIRDS["<b>mass</b>"].groupby(clusters).agg(["min", "max", "median"])
    assert traits[["low", "high", "median"]].to_numpy().tolist() == expected.to_numpy().tolist()
    assert traits.sort_values("low")["kind"].tolist() == ["low", "middle", "high"]

    typical = sheet(plan, "typical")
    rows = typical["row"] - 1
    assert typical["cluster"].tolist() == clusters[rows].tolist()
    assert typical["id"].tolist() == [f"'{name}" for name in BIRDS["name"][rows]]
    values = typical[["<b>mass</b>", "'=rank", "cluster in the file"]]
    assert values.to_numpy().tolist() == BIRDS.iloc[rows, 1:].to_numpy().tolist()
    assert "high &lt;b&gt;mass" in page(plan)
    assert "<b>" not in page(plan)


def test_the_numbers_lead_back_to_each_runs_own():
    BIRDS.to_csv("birds.csv", index=False)
    plan = run("birds.csv", methods="ward,kmeans", seeds=3)
    numbers = (
        sheet(plan, "numbers").set_index(["method", "seed", "cluster"])["own_number"].sort_index()
    )
    assert (numbers != numbers.index.get_level_values("cluster")).any()
    for job in plan.runs:
        shared = assignments(plan)[f"{job.method} seed {job.seed}"]
        stored = plan.store.read(job, None).arrays["clusters"]
        assert numbers[job.method, job.seed][shared].tolist() == stored.tolist()


def test_labels_add_the_classes_and_change_nothing_else():
    kinds = np.array(["auk", "gull", "tern"])[np.where(np.arange(90) < 9, 0, GROUPS)]
    BIRDS.assign(kind=kinds).to_csv("birds.csv", index=False)
    without = run("birds.csv", seeds=2, ignore_columns="kind")
    labelled = run("birds.csv", seeds=2, label_column="kind", out="labelled")
    assert assignments(labelled).equals(assignments(without))
    assert sheet(labelled, "traits").equals(sheet(without, "traits"))
    classes = sheet(labelled, "clusters").set_index("class")["class_share"]
    assert classes.to_dict() == {"auk": 1, "gull": 0.9, "tern": 0.9}
    assert re.search(r'(?s)<details.*class="confusion".*high =rank.*?</details>', page(labelled))


def with_gaps():
    islands = np.array(["=north", "<u>south</u>", "west"])[GROUPS]
    birds = BIRDS.assign(island=islands)
    birds.loc[[0, 7, 89], "=rank"], birds.loc[40, "island"] = np.nan, None
    birds.to_csv("birds.csv", index=False)
    return birds


def test_dropped_rows_keep_their_place_and_every_file_counts_them():
    birds = with_gaps()
    plan = run("birds.csv", missing="drop", seeds=2, figures=True)
    assigned = assignments(plan).set_index("row")
    assert assigned.pop("id").str.lstrip("'").tolist() == birds["name"].tolist()
    assert assigned.index[assigned.isna().all(axis=1)].tolist() == [1, 8, 41, 90]
    clusters = assigned["kmeans recommended"].dropna()
    assert accuracy(GROUPS[clusters.index - 1], clusters.astype(int)) == 1
    points = pd.read_csv(plan.store.folder / "figures/birds.csv/embedding.csv")
    typical = sheet(plan, "typical")
    for rows in (points, typical):
        assert rows["cluster"].tolist() == clusters[rows["row"]].tolist()
    assert typical["'=rank"].tolist() == birds["=rank"][typical["row"] - 1].tolist()


def test_categories_are_named_and_an_imputed_gap_is_no_value():
    birds = with_gaps()
    plan = run("birds.csv", missing="impute")
    islands = sheet(plan, "traits").query("name == 'island'").set_index("categories")["share"]
    assert set(islands.index) == {"'=north", "<u>south</u>", "west"}
    clusters = assignments(plan)["kmeans recommended"]
    shares = pd.crosstab(clusters, birds["island"].fillna("a gap"), normalize="index").max(axis=1)
    assert islands.tolist() == pytest.approx(shares.tolist(), abs=1e-6)
    assert shares.min() < 1
    assert birds.iloc[sheet(plan, "typical")["row"] - 1].notna().all(axis=None)
    assert "island: &lt;u&gt;south" in page(plan)


def test_texts_are_described_by_their_words():
    texts = [f"{TOPICS[group]} today, note{row % 7}" for row, group in enumerate(GROUPS)]
    pd.DataFrame({"note": texts}).to_csv("notes.csv", index=False)
    plan = run("notes.csv", text_column="note")
    assert set(sheet(plan, "clusters")["summary"]) == {
        "cloud; rain; storm",
        "goal; match; team",
        "bread; butter; cheese",
    }
    typical = sheet(plan, "typical")
    assert typical["text"].str.lstrip("'").tolist() == [texts[row - 1] for row in typical["row"]]
    assert not typical["text"].str.startswith("=").any()
    assert "goal match &lt;i&gt;team" in page(plan)
    assert assignments(plan)["kmeans agreement"].isna().all()


def test_a_sparse_matrix_is_described_by_its_columns():
    scipy.sparse.save_npz("rows.npz", scipy.sparse.csr_matrix(np.eye(5)[GROUPS]))
    summaries = sheet(run("rows.npz"), "clusters")["summary"]
    assert set(summaries) == {f"column {column} non-zero" for column in (1, 2, 3)}


def test_sparse_counts_of_cells_are_described_by_their_genes():
    anndata = pytest.importorskip("anndata")
    genes = pd.DataFrame(index=["CD3E", "MS4A1", "LYZ"])
    anndata.AnnData(scipy.sparse.csr_matrix(np.eye(3)[GROUPS]), var=genes).write_h5ad("cells.h5ad")
    summaries = sheet(run("cells.h5ad"), "clusters")["summary"]
    assert set(summaries) == {f"{gene} non-zero" for gene in genes.index}


def test_the_page_shows_each_typical_image_as_it_was_given():
    images = np.random.default_rng(0).integers(0, 60, (90, 4, 6, 3), np.uint8)
    images[np.arange(90), :, :, GROUPS] = 255
    np.save("images.npy", images)
    shown = re.findall(r', row (\d+)" src="data:image/png;base64,(.*?)"', page(run("images.npy")))
    assert len(shown) == 27
    for row, png in shown:
        pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(png))))
        assert pixels.tolist() == images[int(row) - 1].tolist()


def test_a_large_table_has_the_traits_of_a_sample_and_the_sizes_of_all(monkeypatch):
    monkeypatch.setattr("wacbench.analysis.descriptions.MAX_VALUES", 180)
    monkeypatch.setattr("wacbench.analysis.descriptions.MIN_ROWS", 1)
    # The first rows hold only two of the groups.
    BIRDS.iloc[np.argsort(GROUPS)].to_csv("birds.csv", index=False)
    plan = run("birds.csv")
    assert sheet(plan, "clusters")["size"].tolist() == [30] * 3
    strongest = sheet(plan, "traits").query("rank == 1")
    assert strongest[["share", "share_of_others"]].to_numpy().tolist() == [[1, 0]] * 3
    assert "a fixed sample of 60 rows" in page(plan)


def test_another_unit_makes_the_report_again_though_the_features_are_the_same():
    BIRDS.to_csv("birds.csv", index=False)
    plan = run("birds.csv")
    assert outputs.are_current(plan)
    BIRDS.assign(cluster=2 * BIRDS["cluster"]).to_csv("birds.csv", index=False)
    edited = plan_from(plan.suite.model_dump(exclude_unset=True) | {"out": "out"}, "quick")
    assert edited.data_digest("birds.csv") == plan.data_digest("birds.csv")
    assert not outputs.are_current(edited)


@pytest.mark.parametrize("name", ["features_path", "originals_path"])
def test_a_report_that_meets_damaged_data_prepares_it_again(name):
    BIRDS.to_csv("birds.csv", index=False)
    plan = run("birds.csv")
    before, path = page(plan), getattr(plan.data["birds.csv"][1], name)
    path.write_bytes(path.read_bytes()[:100])
    outputs.report(plan, outputs.scores_path(plan))
    assert page(plan) == before
    assert path.with_name(f"{path.name}.damaged").stat().st_size == 100


def test_scores_without_their_report_do_not_count_as_done():
    BIRDS.to_csv("birds.csv", index=False)
    plan = run("birds.csv")
    assert outputs.are_scored(plan)
    outputs.score(plan, outputs.scores_path(plan))
    assert not outputs.are_scored(plan)


def test_bundled_data_is_described_only_with_its_figures():
    plan = run("two-moons", clusters=None, figures=True)
    assert set(sheet(plan, "traits")["name"]) == {1, 2}
    assert "those of the scaled features" in page(plan)
    plan = run("two-moons", clusters=None)
    assert not list(plan.store.folder.glob("clusters/*/*"))
    assert 'class="confusion"' in page(plan)


def test_a_description_overwrites_no_input(tmp_path):
    (taken := tmp_path / "out/clusters/traits.csv/traits.csv").parent.mkdir(parents=True)
    BIRDS.to_csv(taken, index=False)
    with pytest.raises(WacbenchError, match="would be overwritten"):
        run([taken])


def test_numbers_and_shares_read_as_a_person_writes_them():
    values = [2007.0, 1234567.89, -0.0, 0.000123456789, 51.50123, 1e-9, -12345.0]
    expected = ["2007", "1,234,568", "0", "0.000123457", "51.5012", "1e-09", "-12,345"]
    assert list(map(number, values)) == expected
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
