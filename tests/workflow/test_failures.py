"""A method's failure is a result. A fault of the machine or of a file is not."""

import re
import resource
import shutil

import pytest

METHOD = """
import os

import numpy as np

from wacbench.methods.kmeans import KMeans


class Method(KMeans):
    def fit(self, X, y=None):
        super().fit(X)
        {}
        return self
"""


def test_failures_and_collapses_are_recorded_and_shown(project):
    raising = "if self.random_state: raise KeyError('no such & thing')"
    project.add_method("raising", METHOD.format(raising))
    project.add_method("collapsing", METHOD.format("self.labels_ //= 2"))
    project.suite(["raising", "collapsing"], seeds=2)
    assert "Traceback" in project.run(status=1)
    assert [(row["status"], row["cause"], bool(row["acc"])) for row in project.rows()] == [
        ("ok", "", True),
        ("failed", "KeyError: 'no such & thing'", False),
        *[("collapsed", "5 of 10 clusters in use", True)] * 2,
    ]
    assert re.search(r"raising +\| \*\*[\d.]+ \(n=1, 1 failed\)", project.table())
    assert re.search(r"collapsing +\| [\d.]+ ± [\d.]+ \(n=2, 2 collapsed\)", project.table())
    assert re.search("raising +1 +failed +KeyError", project.status())

    before = project.products()
    project.run(status=1)
    assert project.products() == before
    project.command("snakemake", "--config", "suite=suite.yaml", status=1)
    assert "To do: 1 runs" in project.run("--retry-failed", status=1)
    assert len(project.products().items() - before.items()) == 1


def test_a_non_finite_loss_is_recorded_in_a_stage_and_in_pretraining(finished):
    settings = {"diwac": {"warmup_rate": 1e38}, "ae-gmm": {"pretrain_rate": 1e30}}
    finished.suite(list(settings), settings=settings)
    finished.run(status=1)
    in_stage, in_pretraining = (row["cause"] for row in finished.rows())
    assert "non-finite loss in stage warm-up" in in_stage
    assert re.match("pretraining failed: .*non-finite loss", in_pretraining)
    assert re.search(r"DiWaC +\| 1 failed", finished.table())


def test_out_of_memory_fails_the_job_which_is_tried_again(project):
    project.add_method("hungry", METHOD.format("np.empty(2 ** int(os.environ['APPETITE']))"))
    project.suite(["hungry"])
    project.env["APPETITE"] = "55"
    assert re.search("out of memory.*Run fewer jobs at once", project.run(status=1))
    assert (project.rows(), project.products()) == ([], {})
    project.env["APPETITE"] = "1"
    project.run()
    assert [row["status"] for row in project.rows()] == ["ok"]


def truncate(path):
    path.write_bytes(path.read_bytes()[:-40])


def alter(path):
    content = bytearray(path.read_bytes())
    content[len(content) * 2 // 3] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("results/**/kmeans/**/record.json", truncate),
        ("results/**/kmeans/**/record.json", alter),
        ("results/**/kmeans/**/predictions.npz", truncate),
        ("results/**/kmeans/**/predictions.npz", alter),
        ("cache/**/labels.safetensors", alter),
    ],
)
def test_a_damaged_result_is_named_and_made_again(finished, pattern, damage):
    expected, path = finished.table(), finished.only(pattern)
    damage(path)
    assert f"{path} is damaged" in finished.run()
    assert finished.table() == expected


def test_damaged_inputs_are_named_and_made_again(finished):
    expected = finished.predictions()
    shutil.rmtree(finished.out / "runs/digits/dec")
    features = finished.only("cache/**/features.safetensors")
    autoencoder = finished.only("results/**/autoencoder.safetensors")
    truncate(features)
    alter(autoencoder)
    printed = finished.run()
    assert f"{features} is damaged" in printed
    assert f"{autoencoder} is damaged" in printed
    assert finished.predictions() == expected


def test_a_damaged_source_file_is_named(project):
    source = project.root / "mirror/har/UCI HAR Dataset.zip"
    source.parent.mkdir(parents=True)
    source.write_bytes(b"PK\x03\x04 and no more")
    project.suite(["kmeans"], datasets=["hhar"])
    assert f"{source} is damaged" in project.run(status=1)
    assert project.rows() == []


def test_a_record_in_another_runs_place_is_not_counted(finished):
    expected = finished.table()
    kmeans, dec = (finished.only(f"results/**/{name}/seed-0/*") for name in ("kmeans", "dec"))
    shutil.copytree(dec, kmeans, dirs_exist_ok=True)
    assert "it is another run's: digits dec seed 0" in finished.run()
    assert finished.table() == expected


def test_a_full_disk_leaves_earlier_results_whole(finished):
    def limit_file_size():
        # A write then fails half-way, as it does on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    before = finished.predictions()
    printed = finished.run("--methods", "dec,diwac", status=1, preexec_fn=limit_file_size)
    assert "Free some disk space" in printed
    assert finished.predictions() == before
    assert not list(finished.out.rglob("*.partial"))
    finished.run("--methods", "dec,diwac")
    assert [row["status"] for row in finished.rows()] == ["ok", "ok"]


def test_a_trial_is_made_again_with_the_run_that_it_lacked(project):
    project.add_method("moody", METHOD.format("assert os.environ['MOOD'] == 'good'"))
    card = (project.root / "experiments/separation.yaml").read_text()
    project.edit(
        "experiments/separation.yaml", re.search(r"partitions: .*", card)[0], "partitions: [moody]"
    )
    project.suite(["moody"], experiments=["separation"])
    project.env["MOOD"] = "bad"
    project.run("--direct", status=1)
    project.env["MOOD"] = "good"
    assert "To do: 1 trials, 1 runs" in project.run("--direct", "--retry-failed")
    assert "| moody " in (project.out / "claims.md").read_text("utf-8")
