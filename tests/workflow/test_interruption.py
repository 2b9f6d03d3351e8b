import os
import re
from signal import SIGINT, SIGKILL

import pytest

from support.edits import without_effect
from support.project import Project

SHARED = {"hidden": [32], "pretrain_epochs": 60}
CRITICS = SHARED | {"warmup_steps": 300, "max_steps": 300, "tolerance": 0, "rate": 1e-3}
SETTINGS = {"diwac-literal": CRITICS, "vade": SHARED | {"epochs": 25, "reconstruction": "squared"}}
STAGES = ("pretrain", "warm-up", "core", "cluster")


def ready(project):
    project.suite(list(SETTINGS), settings=SETTINGS)
    project.env["WACBENCH_CHECKPOINT_SECONDS"] = "0"
    return project


@pytest.fixture(scope="module")
def uninterrupted(tmp_path_factory):
    project = ready(Project(tmp_path_factory.mktemp("uninterrupted")))
    project.run()
    return project.predictions()


def interrupt(project, stage, signal, *arguments):
    with project.started("--cores", "1", "--verbose", *arguments) as process:
        project.wait_for(f"**/checkpoints/{stage}.safetensors", process)
        os.killpg(process.pid, signal)
        assert process.wait(60) != 0


@pytest.mark.parametrize("signal", [SIGKILL, SIGINT], ids=["SIGKILL", "Ctrl-C"])
def test_a_run_stopped_in_every_stage_ends_as_an_uninterrupted_one(project, uninterrupted, signal):
    ready(project)
    for stage in STAGES:
        interrupt(
            project, stage, signal, "--methods", "vade" if stage == "cluster" else "diwac-literal"
        )
    assert "will resume from its checkpoint" in project.status()
    printed = project.run("--verbose") + (project.root / "started.log").read_text()
    assert project.predictions() == uninterrupted
    for stage in STAGES:
        assert f"{stage}: resumed at step" in printed
    assert not list(project.out.rglob("checkpoints"))


def test_a_damaged_checkpoint_is_named_and_not_used(project, uninterrupted):
    interrupt(ready(project), "core", SIGKILL, "--methods", "diwac-literal")
    checkpoint = project.only("results/**/core.safetensors")
    checkpoint.write_bytes(checkpoint.read_bytes()[:-4] + b"oops")
    assert f"{checkpoint} is damaged" in project.run()
    assert project.predictions() == uninterrupted


WAITING = """
import time
from pathlib import Path

from wacbench.methods.kmeans import KMeans


class Method(KMeans):
    def fit(self, X, y=None):
        with Path("fitting").open("a") as marks:
            marks.write("x")
        while not Path("go").exists():
            time.sleep(0.05)
        return super().fit(X)
"""


def test_a_live_run_holds_its_folder(project):
    project.add_method("waiting", WAITING)
    project.suite(["waiting"])
    with project.started() as process:
        project.wait_for("fitting", process)
        assert f"another run (process {process.pid}) is using" in project.run(status=2)
        assert re.search("waiting +0 +running", project.status())
        (project.out / "go").touch()
        assert process.wait(60) == 0


def test_a_checkpoint_of_other_code_is_not_resumed(project):
    interrupt(ready(project), "core", SIGKILL, "--methods", "diwac-literal")
    project.extend(*without_effect("methods/diwac.py"))
    printed = project.run("--methods", "diwac-literal", "--verbose")
    assert "wacbench/methods/diwac.py has changed since the last attempt" in printed
    assert "resumed" not in printed


def test_snakemake_keeps_to_the_stages_and_the_tables_can_be_had_meanwhile(project):
    project.add_method("waiting", WAITING)
    project.suite(["waiting", "kmeans", "gmm"], seeds=2, stages=[["gmm"]])
    with project.started("--cores", "1") as process:
        project.wait_for("fitting", process)
        printed = project.wacbench("tables", "suite.yaml")
        assert re.search(r"waiting +not run", printed)
        assert re.search(r"GMM \(diagonal\) +[\d.]+ ± [\d.]+ \(n=2\)", printed)
        assert not re.search(r"k-means .*n=2", printed)
        (project.out / "go").touch()
        assert process.wait(60) == 0
    assert len(project.rows()) == 6
