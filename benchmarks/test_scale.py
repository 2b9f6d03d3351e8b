"""Time and peak memory of the workflow's jobs on a generated corpus of Reuters's size, and a tenth.

The networks are full-size. The schedules are cut, since more steps need no more memory.
"""

import gzip
import time

import numpy as np
import pytest
from tabulate import tabulate

from wacbench.cards.suites import load_suite
from wacbench.datasets.card import dataset_card
from wacbench.engine.execution import Execution
from wacbench.engine.loop import run_jobs
from wacbench.planning.planner import make_plan
from wacbench.results.formats import read_result
from wacbench.results.provenance import peak_memory_mb

STORIES, SINGLE_TOPIC, VOCABULARY, TOKENS_PER_STORY = 804_414, 685_071, 47_000, 124
TOPICS = ("CCAT", "GCAT", "MCAT", "ECAT")
CRITICS = {"warmup_steps": 20, "max_steps": 20}
SETTINGS = {
    "kmeans": {"starts": 2},
    "gmm": {"em_starts": 1},
    "dec": {"max_steps": 20},
    **dict.fromkeys(["diwac", "diwac-literal", "gewac"], CRITICS),
}


def write_corpus(folder, names, n_stories, n_single):
    """Zipf's law over the terms, with each topic favouring its own share of the common ones."""
    generator = np.random.default_rng(0)
    terms = np.array([f"t{number}" for number in range(VOCABULARY)], dtype=object)
    weights = np.tile(1 / np.arange(1, VOCABULARY + 1), (4, 1))
    for topic in range(4):
        weights[topic, topic::4] *= 3
    cumulative = np.cumsum(weights / weights.sum(axis=1, keepdims=True), axis=1)
    topics = generator.choice(4, n_stories, p=[0.42, 0.25, 0.24, 0.09])

    folder.mkdir(parents=True)
    for name, stories in zip(names[:-1], np.array_split(range(n_stories), 5), strict=True):
        with gzip.open(folder / name, "wt", compresslevel=1) as file:
            for story in stories:
                drawn = cumulative[topics[story], :-1].searchsorted(
                    generator.random(TOKENS_PER_STORY)
                )
                file.write(f".I {story}\n.W\n{' '.join(terms[drawn])}\n\n")
    with gzip.open(folder / names[-1], "wt") as file:
        file.writelines(f"{TOPICS[topic]} {story} 1\n" for story, topic in enumerate(topics))
        file.writelines(f"{TOPICS[topics[s] - 1]} {s} 1\n" for s in range(n_single, n_stories))


@pytest.mark.benchmark(group="all jobs on generated Reuters")
@pytest.mark.parametrize("divisor", [10, 1], ids=["a tenth", "full size"])
def test_generated_reuters(benchmark, divisor, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("WACBENCH_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("WACBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("WACBENCH_OFFLINE", "1")
    choices = {"datasets": ["reuters"], "seeds": 1, "settings": SETTINGS, "device": "cpu"}
    n_rows, card = SINGLE_TOPIC // divisor, dataset_card("reuters")
    smaller = card.model_copy(update={"shape": (n_rows, 2000)})
    monkeypatch.setattr("wacbench.planning.plan.dataset_card", lambda name: smaller)
    plan = make_plan(load_suite("cpu", choices), tmp_path / "out")
    names = [file.name for file in card.files]
    write_corpus(tmp_path / "mirror" / card.folder, names, STORIES // divisor, n_rows)
    prepared = plan.data["reuters"][1]

    def all_jobs():
        started = time.perf_counter(), time.process_time()
        prepared.prepare(smaller)
        used = time.perf_counter() - started[0], time.process_time() - started[1], peak_memory_mb()
        rows = [["prepare", *map(round, used)]]
        assert run_jobs(Execution(plan), at_once=1)
        for task in plan.tasks.values():
            record = read_result(task.path).record
            assert record.status != "failed"
            used = record.fit_seconds, record.fit_cpu_seconds, record.provenance.peak_memory_mb
            rows.append([task.job.method or "pretrain", *map(round, used)])
        return rows

    benchmark.extra_info["jobs"] = rows = benchmark.pedantic(all_jobs)
    with capsys.disabled():
        print(f"\n{n_rows:,} rows of {prepared.features()[0].nnz / n_rows:.0f} terms")
        print(tabulate(rows, ["job", "seconds", "processor seconds", "peak MB"]))
