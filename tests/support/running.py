"""Runs a user's class through the engine's loop, from the test's own process."""

from pathlib import Path

from wacbench.engine.execution import Execution
from wacbench.engine.loop import run_jobs
from wacbench.engine.request import plan_from
from wacbench.planning.status import Status
from wacbench.results.formats import read_result


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True, parents=True)
        Path(name).write_text(text)


def class_that_does(*lines):
    body = "".join(f"        {line}\n" for line in lines)
    return f"class M:\n    def fit_predict(self, X):\n{body}        return X[:, 20] > 0\n"


def planned(**options):
    """Of the class M in m.py, in the working folder."""
    return plan_from({"methods": "m.py:M", "seeds": 1, "check": False} | options, "quick")


def results_of(plan):
    run_jobs(Execution(plan))
    paths = [plan.store.path(job) for job in plan.runs]
    return [read_result(path) for path in paths if path.exists()]


def is_redone(plan):
    return bool(Status(plan).missing)
