import dataclasses
import io
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest

from wacbench.cards.suites import load_suite
from wacbench.cli import progress
from wacbench.jobs.checkpoints import CheckpointingMonitor
from wacbench.planning.planner import make_plan


def test_a_long_silence_is_broken_by_the_jobs_last_message(tmp_path, monkeypatch):
    plan = make_plan(load_suite("quick", {"methods": "kmeans", "seeds": 1}), tmp_path)
    (task,) = plan.tasks.values()
    task.files.log.parent.mkdir(parents=True)
    task.files.log.write_text("a job: started\n" * 200 + "a job: fitting [umap]\n")
    monkeypatch.setattr(progress, "SECONDS_OF_SILENCE", 0.01)
    shown, printed, deadline = progress.Progress(plan.tasks), [], time.monotonic() + 60
    monkeypatch.setattr(shown, "say", printed.append)
    with shown.running(task), shown.shown():
        while not printed and time.monotonic() < deadline:
            time.sleep(0.01)
    assert printed[0] == "0 of 1 jobs done; running: digits kmeans seed 0\n  a job: fitting [umap]"


@pytest.mark.parametrize(("earlier", "counted"), [(0, 1_500), (400, 1_100)])
def test_the_time_left_counts_the_steps_of_a_running_job(tmp_path, monkeypatch, earlier, counted):
    plan = make_plan(load_suite("quick", {"methods": "kmeans", "seeds": 1}), tmp_path)
    ((key, task),) = plan.tasks.items()
    task = dataclasses.replace(task, steps=3_000 - progress.OVERHEAD_STEPS)
    task.files.checkpoints.mkdir(parents=True)
    monkeypatch.setattr("wacbench.jobs.checkpoints.SECONDS_BETWEEN_STEP_COUNTS", 0)
    CheckpointingMonitor(task.files.checkpoints, "").progress("critic", earlier, 1_200, [1])
    # An hour of embedding, and then a step takes a second.
    clock = iter([-3_600, 0, counted])
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: next(clock, counted)))
    shown = progress.Progress({key: task})
    with shown.running(task):
        monitor = CheckpointingMonitor(task.files.checkpoints, "")
        for stage, step in (("critic", 600), ("critic", 1_200), ("cluster", 300)):
            monitor.progress(stage, step, 1_700, [1])
        assert f"about {timedelta(seconds=3_000 - counted)} left" in shown._line(shown._share())


def test_a_job_that_was_killed_is_not_done(tmp_path):
    plan = make_plan(load_suite("quick", {"methods": "kmeans", "seeds": 1}), tmp_path)
    shown = progress.Progress(plan.tasks)
    with pytest.raises(MemoryError), shown.running(*plan.tasks.values()):
        raise MemoryError
    assert shown._line(shown._share()) == "0 of 1 jobs done"


def test_a_reader_that_has_gone_does_not_end_a_job(monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    monkeypatch.setattr("sys.stderr", Closed())
    display = progress.Progress({})
    display.say("one")
    display.say("two")
    assert display._console.quiet
