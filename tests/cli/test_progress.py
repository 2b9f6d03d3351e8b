import time

from wacbench.cards.suites import load_suite
from wacbench.cli import progress
from wacbench.planning.planner import make_plan


def test_a_long_silence_is_broken_by_the_jobs_last_message(tmp_path, monkeypatch):
    plan = make_plan(load_suite("quick", {"methods": "kmeans", "seeds": 1}), tmp_path)
    (task,) = plan.tasks.values()
    task.log_path.parent.mkdir(parents=True)
    task.log_path.write_text("a job: started\n" * 200 + "a job: fitting [umap]\n")
    monkeypatch.setattr(progress, "SECONDS_OF_SILENCE", 0.01)
    shown, printed, deadline = progress.Progress(plan.tasks), [], time.monotonic() + 60
    monkeypatch.setattr(shown, "say", printed.append)
    with shown.running(task), shown.shown():
        while not printed and time.monotonic() < deadline:
            time.sleep(0.01)
    assert printed[0] == "0 of 1 jobs done; running: digits kmeans seed 0\n  a job: fitting [umap]"
