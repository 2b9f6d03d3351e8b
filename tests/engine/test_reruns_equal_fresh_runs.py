"""After any edits, undoing included, a results folder has the tables that an empty one gets."""

import csv
import os
import random

import numpy as np
import pytest

from wacbench.engine.execution import Execution
from wacbench.engine.loop import run_jobs
from wacbench.engine.request import plan_from
from wacbench.engine.snakemake_api import run_workflow
from wacbench.jobs.processes import stop
from wacbench.report.paths import CLUSTER_SHEETS

STEPS = 14
TIMES = ("seconds", "pretrain_seconds", "cpu_seconds", "peak_memory_mb")
CLASS = """
import importlib, json, os, sys
sys.path.append(os.path.join(os.path.dirname(__file__), "lib"))
from wacbench_helper import pick

class Method:
    def __init__(self, k=2, shift=0):
        self.k, self.shift = k, shift

    def fit_predict(self, X):
        self.first = X[:, 0] > 0
        weights = json.load(open("weights.json"))
        late = importlib.import_module("la" + "te")
        return (pick(late.scaled(X) * weights) + (X[:, {}] > self.shift)) % self.k
"""


def table(noise, order=lambda labels: labels):
    labels = np.arange(60) % 3
    rows = np.eye(3)[labels] + np.random.default_rng(0).normal(0, noise, (60, 3))
    lines = (
        f"{a:.3f},{b:.3f},{c:.3f},t{t}" for (a, b, c), t in zip(rows, order(labels), strict=True)
    )
    return "\n".join(["a,b,c,type", *lines])


# Each file's versions. None means that it is absent.
VERSIONS = {
    "data.csv": [table(0.3), table(0.6), table(0.3, order=sorted)],
    "method.py": [CLASS.format(0), CLASS.format(1)],
    "lib/wacbench_helper.py": [f"def pick(X): return X.{f}(1)" for f in ("argmax", "argmin")],
    # It hides the one in lib/.
    "wacbench_helper.py": [None, "def pick(X): return X[:, :2].argmax(1)"],
    "late.py": ["def scaled(X): return X + 0", "def scaled(X): return X * X"],
    "weights.json": ["[1, 1, 1]", "[1, 0, 9]"],
    "card.yaml": [
        "class: method.py:Method",
        "class: method.py:Method\narguments: {k: n_clusters}",
        "class: method.py:Method\nsettings: {shift: 1}",
        "class: method.py:Method\nreturns: {start: first}",
        "class: method.py:Method\ntitle: Mine\npublished: {data.csv: 50}",
    ],
    "clusters.csv": ["\n".join(str(row % k) for row in range(60)) for k in (3, 2)],
}


def write(folder, name, text):
    """With one date for all versions, so that nothing can rely on dates."""
    (path := folder / name).parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    if text is not None:
        path.write_text(text)
        os.utime(path, (1e9, 1e9))


def run(out, through_snakemake):
    """The tables, and how many jobs it took."""
    options = {"datasets": "data.csv", "methods": "card.yaml,kmeans,clusters.csv", "seeds": 1}
    options |= {"label_column": "type", "figures": False, "check": False, "out": out}
    execution = Execution(plan_from(options, "quick"))
    made = len(execution.missing)
    if through_snakemake:
        assert run_workflow(execution, cores=2)
        execution.release_folder()
    else:
        assert run_jobs(execution, at_once=2)
        assert execution.show_tables(rebuild=True)
    names = ("table1.md", "table1.tex", "summary.csv", "assignments/data.csv")
    names += tuple(f"clusters/data.csv/{name}.csv" for name in CLUSTER_SHEETS)
    tables = {name: (out / name).read_text() for name in names}
    with (out / "runs.csv").open() as file:
        tables["runs"] = [
            {k: row[k] for k in row if k not in TIMES} for row in csv.DictReader(file)
        ]
    return tables, made


@pytest.mark.parametrize("seed", range(2))
def test_random_edits(working_folder, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(stop, "on_signals", lambda: None)
    generator, state, history, fresh = random.Random(seed), dict.fromkeys(VERSIONS, 0), [], {}
    # Every file has its turn.
    files = generator.sample(list(VERSIONS), len(VERSIONS))
    for step in range(STEPS):
        for name, version in state.items():
            write(tmp_path, name, VERSIONS[name][version])
        tables, made = run(tmp_path / "kept", through_snakemake=step % 2 == seed)
        if (seen := str(state)) in fresh:
            assert made == 0, "an edit that is undone retrains nothing"
        else:
            with monkeypatch.context() as patch:
                patch.setenv("WACBENCH_CACHE", str(tmp_path / f"cache-{step}"))
                fresh[seen] = run(tmp_path / f"empty-{step}", through_snakemake=False)[0]
        assert tables == fresh[seen], [*history, state]

        history.append(state)
        if step % 3 == 2:
            state = generator.choice(history[:-1])
        else:
            files.append(name := files.pop(0))
            others = set(range(len(VERSIONS[name]))) - {state[name]}
            state = state | {name: generator.choice(sorted(others))}
    assert len({str(tables) for tables in fresh.values()}) > STEPS / 2
