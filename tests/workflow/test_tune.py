"""`wacbench tune`, from a user's class to a card that runs."""

import csv

import yaml

SOURCE = """
from sklearn.cluster import KMeans

class Mine:
    def __init__(self, n_clusters, columns=2):
        self.n_clusters, self.columns = n_clusters, columns

    def fit_predict(self, X):
        if self.columns == 0:
            raise ValueError("no columns")
        return KMeans(self.n_clusters, random_state=0).fit_predict(X[:, : self.columns])
"""


def test_a_users_class_is_tuned_resumes_and_its_card_runs(project):
    (project.root / "code").mkdir()
    (project.root / "code/mine.py").write_text(SOURCE)
    card = "title: Mine\nclass: mine.py:Mine\nsearch: {columns: [2, 64, 20, 0]}"
    (project.root / "code/mine.yaml").write_text(card)
    tune = "tune", "--methods", "code/mine.yaml", "--datasets", "digits", "--no-check"
    printed = project.wacbench(*tune, status=1)
    assert "To do: 5 runs" in printed
    assert "no columns" in printed

    out = project.root / "results/tuning"
    with (out / "tuning.csv").open() as file:
        rows = {row["settings"]: row for row in csv.DictReader(file)}
    assert max(rows, key=lambda name: float(rows[name]["ari"])) == "columns=64"
    assert (rows["columns=0"]["ari"], rows["columns=0"]["failed"]) == ("-0.5", "1")
    assert "Mine: sensitivity to each setting" in (out / "tuning.md").read_text()
    chosen = yaml.safe_load((out / "cards/mine.yaml").read_text())["tuned"]["images"]
    assert chosen["settings"] == {"columns": 64}
    assert (chosen["datasets"], chosen["seeds"]) == (["digits"], [100])

    (project.root / "code/mine.yaml").write_text(card.replace("0]", "30]"))
    assert "To do: 1 run" in project.wacbench(*tune)

    project.suite([str(out / "cards/mine.yaml")], budget="cpu")
    project.run("--direct")
    assert float(project.rows()[0]["ari"]) > 0.5


def test_a_class_that_always_fails_gets_no_card(project):
    (project.root / "mine.py").write_text(SOURCE.replace("== 0", ">= 0"))
    (project.root / "mine.yaml").write_text("class: mine:Mine\nsearch: {columns: [1]}")
    options = "--methods", "mine.yaml", "--datasets", "digits", "--direct"
    assert "has no tuned card" in project.wacbench("tune", *options, status=1)
    assert not (project.root / "results/tuning/cards").exists()
