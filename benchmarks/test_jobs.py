"""Whole commands, as a user waits for them."""

import subprocess
import sys

import pytest
import torch
import yaml
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.mixture import GaussianMixture

from wacbench.datasets.card import dataset_card
from wacbench.datasets.shuffling import shuffled
from wacbench.locations import project_root
from wacbench.metrics import accuracy
from wacbench.planning.plan import prepared_data

SEEDS, EPOCHS, BATCH, STEPS_PER_EPOCH, STARTS = 4, 10, 256, 41, 3
WHOLE_JOB = f"AE+GMM, DEC and VaDE on HHAR, {SEEDS} seeds"


def command(module, *arguments, folder):
    call = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    subprocess.run(call, cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def hhar():
    card = dataset_card("hhar")
    prepared = prepared_data("hhar", card).ensured(card)
    return prepared.features()[0], shuffled(prepared.labels()[0])


@pytest.mark.benchmark(group=WHOLE_JOB)
@pytest.mark.parametrize("precision", ["float32", "auto"])
def test_whole_job(benchmark, hhar, tmp_path, precision):
    shared = {"pretrain_epochs": EPOCHS, "batch_size": BATCH, "precision": precision}
    steps = {"max_steps": EPOCHS * STEPS_PER_EPOCH, "refresh_every": STEPS_PER_EPOCH}
    settings = {
        "ae-gmm": shared | {"em_starts": STARTS},
        "dec": shared | steps | {"kmeans_starts": STARTS, "tolerance": 0},
        "vade": shared | {"em_starts": STARTS, "epochs": EPOCHS},
    }
    suite = {"datasets": ["hhar"], "methods": list(settings), "seeds": SEEDS, "budget": "cpu"}
    (tmp_path / "job.yaml").write_text(yaml.safe_dump(suite | {"settings": settings}))
    benchmark.pedantic(lambda: command("wacbench", "run", "job.yaml", folder=tmp_path))


class PeerAEGMM(ClusterMixin, BaseEstimator):
    """ClustPy has no AE+GMM, so this is one from its auto-encoder."""

    def __init__(self, n_clusters=6, random_state=None):
        self.n_clusters, self.random_state = n_clusters, random_state

    def fit(self, X, y=None):
        from clustpy.deep import get_trained_network

        network = get_trained_network(data=X, n_epochs=EPOCHS, batch_size=BATCH)
        em = GaussianMixture(self.n_clusters, n_init=STARTS, random_state=self.random_state)
        self.labels_ = em.fit_predict(network.encode(torch.tensor(X)).detach().double().numpy())
        return self


@pytest.mark.benchmark(group=WHOLE_JOB)
def test_whole_job_clustpy(benchmark, hhar):
    deep = pytest.importorskip("clustpy.deep")
    from clustpy.utils import EvaluationAlgorithm, EvaluationMetric, evaluate_dataset

    shared = {"n_clusters": 6, "batch_size": BATCH, "pretrain_epochs": EPOCHS}
    shared |= {"clustering_epochs": EPOCHS, "initial_clustering_params": {"n_init": STARTS}}
    vade = shared | {
        "initial_clustering_params": {"n_init": STARTS, "covariance_type": "diag"},
        "ssl_loss_fn": torch.nn.MSELoss(reduction="sum"),
    }
    algorithms = [
        EvaluationAlgorithm("AE+GMM", PeerAEGMM, {"n_clusters": 6}),
        EvaluationAlgorithm("DEC", deep.DEC, shared),
        EvaluationAlgorithm("VaDE", deep.VaDE, vade),
    ]
    metrics = [EvaluationMetric("ACC", accuracy)]
    scores = benchmark.pedantic(
        lambda: evaluate_dataset(hhar[0], algorithms, metrics, hhar[1], SEEDS, random_state=0)
    )
    # Its loop swallows exceptions, and a fit that failed would flatter its time.
    assert (scores.xs("ACC", axis=1, level=1).iloc[:SEEDS] > 0).all(axis=None)


@pytest.mark.benchmark(group="100 cheap jobs")
@pytest.mark.parametrize("flags", [[], ["--direct"]], ids=["Snakemake", "in one process"])
def test_cheap_jobs(benchmark, tmp_path, flags):
    """The gap between the two, over 100, is the overhead of a job."""
    arguments = ("run", "quick", "--methods", "kmeans", "--seeds", 100, "--cores", 1, *flags)
    benchmark.pedantic(lambda: command("wacbench", *arguments, folder=tmp_path))


@pytest.mark.benchmark(group="nothing to train")
def test_second_run(benchmark, tmp_path):
    command("wacbench", "run", "quick", folder=tmp_path)
    benchmark.pedantic(lambda: command("wacbench", "run", "quick", folder=tmp_path), rounds=3)


@pytest.mark.benchmark(group="nothing to train")
@pytest.mark.parametrize("cache", ["empty", "filled"])
def test_dry_run_of_the_paper_suite(benchmark, tmp_path, monkeypatch, cache):
    def dry_run():
        arguments = ("--snakefile", project_root() / "Snakefile", "--cores", "all", "--dry-run")
        command("snakemake", *arguments, folder=tmp_path)

    monkeypatch.setenv("WACBENCH_CACHE", str(tmp_path / "cache"))
    if cache == "filled":
        dry_run()
    benchmark.pedantic(dry_run, rounds=1 if cache == "empty" else 3)
