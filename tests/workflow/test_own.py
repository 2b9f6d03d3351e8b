"""A user's methods and data, through the real commands."""

import csv
import io
import re
import shutil
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

from support.edits import digits_times, without_effect
from support.estimators import blobs
from wacbench.locations import project_root
from wacbench.metrics import accuracy
from wacbench.results.formats import read_result
from wacbench.results.store import reference_store

X, LABELS = blobs()
CELLS = pd.DataFrame(X).add_prefix("f").assign(name=[f"c{n}" for n in range(len(X))])
ODD_NAME = "mes données 'R&D' <b>{5%}$(x)_.csv"
METHOD = """
from sklearn.cluster import KMeans
from .helper import STARTS

class MyMethod:
    def __init__(self, n_clusters, random_state):
        self.kmeans = KMeans(n_clusters, n_init=STARTS, random_state=random_state)

    def fit_predict(self, X):
        return self.kmeans.fit_predict(X)
"""


@pytest.fixture
def user(project):
    CELLS.assign(Type=np.array(list("abc"))[LABELS]).to_csv(project.root / "cells.csv")
    (project.root / "my_pkg").mkdir()
    (project.root / "my_pkg/__init__.py").write_text(METHOD)
    (project.root / "my_pkg/helper.py").write_text("STARTS = 3")
    return project


def test_own_data_and_method_with_odd_names_and_then_an_edit(user):
    (user.root / "cells.csv").rename(user.root / ODD_NAME)
    user.suite(["kmeans", "my_pkg:MyMethod"], datasets=[ODD_NAME], label_column="type")
    printed = user.run()
    assert "left out as text: 'name'" in printed
    assert "my_pkg:MyMethod passed its check" in printed
    assert [(row["dataset"], row["method"], row["acc"]) for row in user.rows()] == [
        (ODD_NAME, "kmeans", "1.0"),
        (ODD_NAME, "my_pkg:MyMethod", "1.0"),
    ]
    record = read_result(user.only("results/**/kmeans/**/record.json")).record
    assert record.data_notes[0] == "scaling: standard"
    page = (user.out / "report.html").read_text(encoding="utf-8")
    assert "mes données &#39;R&amp;D&#39; &lt;b&gt;" in page
    assert page.count("<circle") == 4
    assert not re.search("<b>|<script|src=|https?:", page)

    before = user.products()
    user.edit("my_pkg/helper.py", "3", "4")
    assert re.search(
        "my_pkg:MyMethod +0 +stale +its code changed: ./my_pkg/helper.py", user.status()
    )
    user.run()
    (made,) = user.products().items() - before.items()
    assert "mymethod" in made[0]

    user.edit(ODD_NAME, "c0,", "first,")
    assert "To do: 0 runs" in user.run("--dry-run")
    assert "To do: 2 runs" in user.run("--dry-run", "--scale", "none")


def test_the_check_shows_the_methods_traceback_before_any_job(user):
    user.edit("my_pkg/__init__.py", "return self.kmeans", "return self.kmaens")
    user.suite(["kmeans", "my_pkg:MyMethod"])
    printed = user.run(status=2)
    assert re.search(r'my_pkg/__init__.py", line 10, in fit_predict\n +return self.kmaens', printed)
    assert "steps.py" not in printed
    assert user.products() == {}
    user.run("--no-check", "--direct", status=1)
    assert [row["status"] for row in user.rows()] == ["ok", "failed"]


def test_under_direct_a_print_is_seen_and_the_debugger_stops_in_the_run(user):
    user.edit("my_pkg/__init__.py", "self.kmeans =", "breakpoint(); self.kmeans =")
    user.edit("my_pkg/__init__.py", "return", "print('rows:', len(X)); breakpoint(); return")
    user.suite(["my_pkg:MyMethod"])
    printed = user.run("--direct", input="c\np 'width', X.shape[1]\nq\n", status=130)
    assert re.search(r"(?s)rows: 1797\n.*\('width', 64\)", printed)
    assert user.products() == {}


def test_classes_from_scikit_learn_and_gemclus(user):
    (user.root / "hdbscan.yaml").write_text(
        "class: sklearn.cluster:HDBSCAN\nsettings: {copy: true}\ngrid: {min_samples: [5, 140]}"
    )
    names = ["sklearn.mixture:GaussianMixture", "sklearn.cluster:SpectralClustering"]
    if find_spec("gemclus"):
        names.append("gemclus.linear:LinearMMD")
    names.append("hdbscan.yaml")
    user.suite(names, datasets=["cells.csv"], label_column="type")
    user.run("--direct")
    *found, all_noise = user.rows()
    assert [float(row["acc"]) > 0.9 for row in found] == [True] * len(names)
    assert [all_noise[key] for key in ("method", "status", "acc", "noise")] == [
        "hdbscan.yaml (min_samples=140)",
        "collapsed",
        "0.0",
        "1.0",
    ]
    assert "100.0% noise" in user.table()


def test_the_example_and_a_card_on_codes_use_the_shared_autoencoder(finished):
    example = project_root() / "examples/spherical.py"
    assert len(example.read_text().splitlines()) < 40
    shutil.copy(example, finished.root)
    (finished.root / "codes.yaml").write_text("class: sklearn.cluster:KMeans\nfeatures: codes")
    printed = finished.run("--methods", "dec,spherical:SphericalCodes,codes.yaml")
    assert "To do: 2 runs and 0 pretrainings" in printed
    assert [float(row["acc"]) > 0.55 for row in finished.rows()] == [True] * 3
    assert len({row["pretrain_seconds"] for row in finished.rows()}) == 1


def test_each_column_of_clusters_from_elsewhere_is_one_run(project):
    labels = load_digits().target
    runs = pd.DataFrame({"V1": labels + 1, "V2": np.where(labels == 3, 0, labels + 1)})
    runs.to_csv(project.root / "from r.csv", quoting=2)
    (project.root / "r.yaml").write_text("title: R\nnoise: 0\npredictions: {digits: from r.csv}")
    project.suite(["r.yaml"], seeds=5)
    project.run()
    assert [(float(row["acc"]), row["source"], row["seconds"]) for row in project.rows()] == [
        (1, "elsewhere", ""),
        (pytest.approx(np.mean(labels != 3)), "elsewhere", ""),
    ]
    assert re.search(r"\(n=2, 1 collapsed, 5.1% noise\)‡", project.table())


def test_reference_runs_stand_in_only_where_they_match(project):
    shutil.copytree(reference_store().folder, project.root / "results/reference")
    project.suite(["dec", "kmeans"], budget="cpu", seeds=3, settings={"kmeans": {"starts": 1}})
    assert "3 runs match the reference" in project.run("--with-reference", "--direct")
    assert [row["source"] for row in project.rows()] == ["reference"] * 3 + ["run"] * 3
    assert re.search(r"DEC .*\(n=3\)†", project.table())
    assert not re.search(r"k-means .*†", project.table())

    assert "To do: 3 runs" in project.run("--dry-run")
    project.extend(*without_effect("methods/dec.py"))
    assert "To do: 0 runs" in project.run("--with-reference", "--dry-run")
    project.edit("methods/dec.yaml", "revision: 1", "revision: 2")
    assert "To do: 3 runs" in project.run("--with-reference", "--dry-run")
    project.edit("methods/dec.yaml", "revision: 2", "revision: 1")
    project.extend(*digits_times(0.9))
    project.run("--methods", "kmeans", "--direct")
    assert "To do: 3 runs" in project.run("--with-reference", "--dry-run")


def test_without_labels_and_then_a_saved_model_for_new_rows(user):
    CELLS.to_csv(user.root / "plain.csv", index=False)
    user.suite(["kmeans", "dec"], datasets=["plain.csv"], seeds=2, clusters=3)
    assert "Agreement between seeds" in user.run("--direct")
    kmeans = user.rows()[0]
    assert (kmeans["acc"], kmeans["agreement"]) == ("", "1.0")
    assert float(kmeans["silhouette"]) > 0.5
    assignments = pd.read_csv(user.out / "assignments/plain.csv")
    assert assignments["id"].tolist() == CELLS["name"].tolist()
    assert accuracy(LABELS, assignments["kmeans seed 0"]) == 1

    fit = ("fit", "plain.csv", "--clusters", "3", "--method", "dec", "--budget", "quick")
    user.wacbench(*fit, "--seed", "1", "--model", "dec.safetensors")
    CELLS.iloc[5:9, ::-1].to_csv(user.root / "new.tsv", sep="\t", index=False)
    rows = list(csv.DictReader(io.StringIO(user.wacbench("predict", "dec.safetensors", "new.tsv"))))
    numbers = pd.read_csv(user.out / "clusters/plain.csv/numbers.csv")
    shared = numbers.query("method == 'dec' and seed == 1").set_index("own_number")["cluster"]
    assert [(row["id"], shared[int(row["cluster"])]) for row in rows] == list(
        assignments[["id", "dec seed 1"]][5:9].itertuples(index=False, name=None)
    )
    assert "would be overwritten" in user.wacbench(*fit, "--model", "plain.csv", status=2)


def test_list(project):
    printed = project.wacbench("list")
    for line in (
        "diwac-literal +DiWaC",
        "hhar +HHAR +10,299 +561 +6",
        "paper +paper +10 .*mnist",
        "dinov2-small +facebook",
    ):
        assert re.search(line, printed)


def test_select_on_a_users_file(user):
    arguments = ("select", "cells.csv", "--method", "kmeans", "--label-column", "type")
    printed = user.wacbench(*arguments, "--values", "2-5", "--held-out", "0.5")
    assert re.search(r"modes +3 +recommended", printed)
    assert (user.root / "results/select/selection.png").exists()
    assert "did you mean 'starts'" in user.wacbench(*arguments, "--setting", "strts", status=2)
