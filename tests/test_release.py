"""What the release at dbe70df offered and wrote. Never write those files again."""

import csv
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml
from typer.testing import CliRunner

import wacbench
from support import interface
from support.project import Project
from wacbench.analysis.origin import objection_to
from wacbench.cards.experiments import ExperimentCard
from wacbench.cards.methods import MethodCard
from wacbench.cards.suites import Suite
from wacbench.cli.main import app
from wacbench.datasets.card import DatasetCard
from wacbench.datasets.store import Prepared
from wacbench.jobs.steps import autoencoder_from
from wacbench.locations import project_root
from wacbench.methods.upgrading import REMOVED_SETTINGS
from wacbench.results.commits import is_in_history
from wacbench.results.formats import read_result
from wacbench.results.store import Store

RELEASE = Path(__file__).with_name("stored") / "release-dbe70df"


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_every_released_name_flag_and_key_is_still_there_or_in_the_changelog():
    cards = {"method": MethodCard, "experiment": ExperimentCard, "dataset": DatasetCard}
    today = {*interface.python_names(), *interface.flags(), *interface.keys(suite=Suite, **cards)}
    released = re.sub(r"=.*", ")", (RELEASE / "interface.txt").read_text())
    changelog = (project_root() / "CHANGELOG.md").read_text()
    removed = {
        f"wacbench.methods.{method}({name})"
        for method, names in REMOVED_SETTINGS.items()
        for name in names
        if f"`{name}`" in changelog
    }
    assert set(released.splitlines()) - today - removed == set()


def test_its_results_and_prepared_data_open_whole():
    folder = RELEASE / "results"
    results = {str(found.job): found for found in map(read_result, Store(folder).paths())}
    run, trial = (
        results["cells.csv small.yaml seed 0"],
        results["identities on digits, all, seed 0"],
    )
    assigned = [int(row["small.yaml seed 0"]) for row in rows(folder / "assignments/cells.csv")]
    assert run.arrays["clusters"].tolist() == assigned
    assert trial.facts["unnormalised/bad"] == pytest.approx(106, abs=0.1)
    assert trial.record.seconds > 0
    assert results["digits kmeans seed 0"].job.key == rows(folder / "runs.csv")[0]["key"]

    X, data_digest = Prepared(RELEASE / "prepared").features()
    assert Prepared(RELEASE / "prepared").labels()[1] == data_digest == run.record.data_digest
    pretraining = Store(folder).read(run.job.pretraining, data_digest)
    assert pretraining.record.seconds == run.record.pretraining["seconds"]
    assert np.ptp(autoencoder_from(pretraining, X.shape[1]).encode(X), axis=0).shape == (2,)


def test_its_folder_suite_card_and_model_work_with_todays_commands(tmp_path):
    project = Project(tmp_path / "project")
    shutil.copytree(RELEASE, project.root, dirs_exist_ok=True)
    printed = project.wacbench("predict", "model.safetensors", "cells.csv")
    assert printed == (RELEASE / "predicted.csv").read_text()

    project.wacbench("run", "own.yaml", "--out", "results")
    assert [row["status"] for row in rows(project.root / "results/runs.csv")] == ["ok"]
    for kept in (RELEASE / "results").glob("*/**/seed-0/*/*"):
        assert (project.root / kept.relative_to(RELEASE)).read_bytes() == kept.read_bytes()


@pytest.mark.skipif(
    not is_in_history(project_root(), "dbe70dfb8a975fbd85cdc6fabe857f6f5af2607f"),
    reason="needs a checkout with its history",
)
def test_its_runs_enter_a_reference_only_with_the_code_of_their_commit(tmp_path):
    forged = read_result(next(RELEASE.glob("results/runs/digits/kmeans/*/*/record.json"))).record
    forged.job.model_extra["code_digest"] = "0" * 16
    assert objection_to(forged).startswith("its code is not that of the commit dbe70df")

    printed = (
        CliRunner()
        .invoke(app, ["reference", "add", str(RELEASE / "results"), "--into", str(tmp_path)])
        .output
    )
    assert "added digits kmeans seed 0\n" in printed
    assert "added identities on digits, all, seed 0\n" in printed
    for name in ("runs.csv", "summary.csv", "comparisons.csv"):
        old, new = (
            (folder / name).read_text().splitlines()[0].split(",")
            for folder in (RELEASE / "results", tmp_path)
        )
        assert set(old) <= set(new)
    (old,), (new,) = rows(RELEASE / "results/runs.csv"), rows(tmp_path / "runs.csv")
    assert new.items() >= {k: v for k, v in old.items() if k != "ari"}.items()
    assert float(new["ari"]) == pytest.approx(float(old["ari"]))


def test_the_citation_and_the_changelog_have_the_packages_version():
    citation = yaml.safe_load((project_root() / "CITATION.cff").read_text())
    assert citation["version"] == wacbench.__version__
    assert f"\n## {wacbench.__version__}\n" in (project_root() / "CHANGELOG.md").read_text()
