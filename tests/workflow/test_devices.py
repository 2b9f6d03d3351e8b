"""The device is decided once, and a job that needs a GPU never trains on the CPU unasked."""

import os
import re
import time
from types import SimpleNamespace

from support.pretend_cuda import pretend_cuda
from wacbench.cards.suites import load_suite
from wacbench.engine import doctor, execution
from wacbench.methods.dec import DECModel
from wacbench.planning import resources
from wacbench.planning.planner import make_plan

TWO_GPUS = """

def without_importing_torch(asked):
    return GPUs({"cuda:0": "first", "cuda:1": "second"})
"""
ON_THE_CPU = """
def observe(device, commit, _original=observe):
    return _original("cpu", commit)
"""
WAITING = """
import time
from pathlib import Path


class Method:
    def __init__(self, device, seed):
        self.mark = Path(f"running-{device}-{seed}")

    def fit_predict(self, X):
        self.mark.touch()
        time.sleep(0.5)
        with Path("seen").open("a") as seen:
            print(*sorted(path.name[8:14] for path in Path().glob("running-*")), file=seen)
        self.mark.unlink()
        return X[:, 20] > 0
"""


def test_the_paper_budget_stops_without_a_gpu_unless_the_cpu_is_asked_for(project):
    small = {"hidden": [8], "pretrain_epochs": 1}
    project.suite(["ae-gmm"], budget="paper", settings={"ae-gmm": small})
    refusal = "meant for a GPU, but this would train on the CPU, because .*--device cpu"
    assert re.search(refusal, project.run(status=2))
    printed = project.command("snakemake", "--config", "suite=suite.yaml", status=2)
    assert re.search(refusal, printed)
    assert project.products() == {}
    assert "Training on the CPU, because it was asked for" in project.run("--device", "cpu")


def test_snakemake_holds_jobs_back_until_a_gpu_has_room(project):
    project.extend("src/wacbench/jobs/gpus.py", TWO_GPUS)
    project.extend("src/wacbench/results/provenance.py", ON_THE_CPU)
    (project.root / "waiting.py").write_text(WAITING)
    project.suite(["waiting:Method"], seeds=6, jobs_per_gpu=1, check=False)
    assert "cuda:0 (first), cuda:1 (second)" in project.run("--cores", "6")
    seen = set((project.root / "seen").read_text().splitlines())
    assert "cuda:0 cuda:1" in seen
    assert seen <= {"cuda:0", "cuda:1", "cuda:0 cuda:1"}


def test_an_embedding_asks_for_a_gpu_as_a_fit_does(project):
    project.suite(["kmeans"], features=["dinov2-small"], device="cuda")
    printed = project.command("snakemake", "--dry-run", "--config", "suite=suite.yaml")
    asked = dict(re.findall(r"rule (\w+):\n(?: +.*\n)*? +resources: (.*)", printed))
    assert {"gpu=1", "gpu_slots=1"} <= set(asked["embed"].split(", "))
    assert {"gpu=0", "gpu_slots=0"} <= set(asked["fit"].split(", "))


def test_no_job_asks_a_cluster_for_more_than_the_cap(tmp_path):
    choices = {"datasets": "mnist", "methods": "vade", "seeds": 1, "max_job_minutes": 600}
    plan = make_plan(load_suite("paper", choices), tmp_path)
    pretraining, fit = (resources.minutes(plan.suite, task) for task in plan.tasks.values())
    assert pretraining < fit == 600


def test_a_job_requeues_itself_only_after_progress(tmp_path, monkeypatch):
    files = SimpleNamespace(checkpoints=tmp_path / "checkpoints")
    commands, task = [], SimpleNamespace(job="a job", files=files)
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    monkeypatch.setattr(
        execution.subprocess, "run", lambda command, check: commands.append(command)
    )
    (tmp_path / "checkpoints").mkdir()
    (checkpoint := tmp_path / "checkpoints/core.safetensors").touch()
    os.utime(checkpoint, (100, 100))
    execution._requeue_after_progress(task, since=101)
    assert commands == []
    execution._requeue_after_progress(task, since=99)
    assert commands == [["scontrol", "requeue", "7"]]


def test_the_doctor_prints_what_it_can_without_the_data(project):
    project.suite(["kmeans", "dec"], datasets=["digits", "reuters-10k"])
    printed = project.wacbench("doctor", "suite.yaml", status=1)
    for line in ("torch 2", "digits .* at hand", "reuters-10k .* missing", "Disk for", "Memory"):
        assert re.search(line, printed)
    rows = dict(re.findall(r"^([a-z ]+?) +([\d.]+) min$", printed, re.MULTILINE))
    assert list(rows) == ["kmeans", "pretraining", "dec", "in all"]
    assert re.search(r"the first whole table, of one seed +[\d.]+ min", printed)
    assert "lyrl2004_tokens_train.dat.gz" in printed
    assert not project.out.exists()


def test_the_doctor_compares_a_devices_losses_with_the_cpus(tmp_path, capsys, monkeypatch):
    plan = make_plan(load_suite("quick", {"methods": "dec,vade", "seeds": 1}), tmp_path)
    monkeypatch.setattr("wacbench.jobs.timing_run.STEPS", {"cpu": 2, "cuda": 2})
    with pretend_cuda():
        assert doctor._hours(plan, "cuda:0", time.monotonic() + 600) == []
        assert re.search(r"dec .* within 0.00%\n.*\n?vade .* random", capsys.readouterr().out)

        def wrong_on_a_gpu(model, batch):
            return loss(model, batch) + batch[0].is_cuda

        loss = DECModel.loss
        monkeypatch.setattr(DECModel, "loss", wrong_on_a_gpu)
        problems = doctor._hours(plan, "cuda:0", time.monotonic() + 600)
    assert problems == ["dec's losses on cuda:0 are not the CPU's."]
