"""What a run says: its plan, its jobs' faults, and errors that the user can mend."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from wacbench.jobs.faults import user_message
from wacbench.jobs.task import Task
from wacbench.planning.automatic_k import describe_pick
from wacbench.planning.status import Status


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns an error that the user can mend into a message and the exit status 2."""
    try:
        yield
    except Exception as error:
        if (message := user_message(error)) is None:
            raise
        say(f"wacbench: {message}")
        sys.exit(2)


class Display:
    """Shows a run while it goes on. This one shows the jobs' own logs, and no progress."""

    shows_logs = True

    def say(self, message: str) -> None:
        say(message)

    @contextmanager
    def shown(self) -> Iterator[None]:
        yield

    @contextmanager
    def running(self, task: Task) -> Iterator[None]:
        yield


def announcement(status: Status, lead: str) -> Iterator[str]:
    """What is planned, and then after `lead` what is left to do."""
    plan, suite, missing = status.plan, status.plan.suite, status.missing.values()
    for name, card in plan.datasets.items():
        if card.reader == "own":
            yield card.summary_for(plan.clusters[name])
        if name in plan.candidates:
            yield f"{card.title}: {describe_pick(plan.candidates[name])}"
    yield from plan.left_out
    if suite.methods:
        sizes = f"data sets: {len(plan.datasets)}, methods: {len(plan.methods)}"
        yield f"{len(plan.runs)} runs at the {suite.budget} budget ({sizes}, seeds: {suite.seeds})."
    if plan.trials:
        names = ", ".join(suite.experiments)
        yield f"{len(plan.trials)} trials at the {suite.budget} budget (experiments: {names})."
    if suite.with_reference:
        yield f"{len(plan.store.borrowed)} runs match the reference, and are taken from it."
    for error in status.damaged.values():
        yield f"{error}. It will not be used, and will be made again."
    count = Counter(task.job.step for task in missing)
    trials = f"{count['trial']} trials, " if plan.trials else ""
    yield (
        f"{lead}: {trials}{count['fit']} runs and {count['pretrain']} pretrainings, "
        f"with up to {sum(task.steps for task in missing):,} training steps."
    )


def print_status(found: Status) -> None:
    from tabulate import tabulate

    plan = found.plan
    seeds_by_state: dict[tuple[str, ...], list[str]] = {}
    counts: Counter[str] = Counter()
    for job in (jobs := [*plan.runs, *plan.trials]):
        state, reason = found.state_of(job)
        name = job.method or f"{job.experiment}: {job.case}"
        seeds_by_state.setdefault((job.dataset, name, state, reason), []).append(str(job.seed))
        counts[state] += 1
    rows = [(*group[:2], ",".join(seeds), *group[2:]) for group, seeds in seeds_by_state.items()]
    print(tabulate(rows, ["data set", "method", "seeds", "state", "why"], disable_numparse=True))
    states = ("done", "running", "failed", "stale", "pending")
    print(f"\n{plan.store.folder}: " + ", ".join(f"{counts[state]} {state}" for state in states))
    for path in found.damaged.keys() - set(map(plan.store.path, jobs)):
        print(f"{found.damaged[path]}. It will be made again.")
