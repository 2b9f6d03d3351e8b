"""Checks a machine before a long run: devices, data, disk and memory, and the hours."""

import math
import os
import shutil
import sys
import time
from collections import defaultdict
from importlib.metadata import version

from wacbench.engine.execution import Execution
from wacbench.jobs.faults import user_message
from wacbench.jobs.task import Task
from wacbench.locations import cache_folder, offline
from wacbench.planning import resources
from wacbench.planning.order import in_order, stage_of
from wacbench.planning.plan import Plan

SECONDS = 100
# TF32 and another order of sums move a first loss by far less.
LOSS_TOLERANCE = 0.02


def examine(plan: Plan) -> list[str]:
    """Prints what it finds, and returns what stands in the way."""
    deadline = time.monotonic() + SECONDS
    execution = Execution(plan, direct=True)
    problems = [*_devices(execution), *_data(plan), *_space(plan)]
    return problems + _hours(plan, next(iter(execution.gpus.names), "cpu"), deadline)


def _devices(execution: Execution) -> list[str]:
    from wacbench.results.provenance import processor_name

    print(f"torch {version('torch')}, on {os.cpu_count()} cores of {processor_name()}")
    print(f"Training would be on {execution.gpus}.\n")
    problem = execution.device_problem(list(execution.plan.tasks.values()))
    return [problem.replace(" `wacbench doctor` says more.", "")] if problem else []


def _data(plan: Plan) -> list[str]:
    from wacbench.datasets.download import answers
    from wacbench.report.markup import plain

    rows, problems = [], []
    for name, (card, prepared) in plan.data.items():
        state = "prepared" if prepared.exists() else "at hand" if card.is_at_hand else ""
        if not state and not offline() and answers(card):
            state = "can be fetched"
        elif not state:
            state = "missing"
            why = "WACBENCH_OFFLINE forbids a download" if offline() else "no address answers"
            folder, files = cache_folder() / "downloads" / card.folder, [f.name for f in card.files]
            problems.append(f"{name} is missing, and {why}. Put {', '.join(files)} in {folder}")
        rows.append((name, f"{card.shape[0]:,} x {card.shape[1]:,}", state))
    print(plain(rows, ["data set", "size", "state"]), end="\n\n")
    return problems


def _space(plan: Plan) -> list[str]:
    problems, jobs = [], os.cpu_count() or 1
    cards = [card for card, prepared in plan.data.values() if not prepared.exists()]
    for what, folder, needed in (
        ("results", plan.store.folder, resources.disk_for_results(plan.tasks.values(), jobs)),
        ("data", cache_folder(), sum(map(resources.disk_for_data, cards))),
    ):
        existing = next(path for path in (folder, *folder.parents) if path.exists())
        free = shutil.disk_usage(existing).free / 1e6
        sizes = f"about {needed / 1000:.1f} GB, of {free / 1000:.0f} GB free"
        print(f"Disk for {what}: {sizes} in {existing}")
        if needed > free:
            problems.append(f"{folder} has too little free space.")
    each = max((resources.memory_to_train(card) for card, _ in plan.data.values()), default=0)
    line = f"Memory: at most {each / 1000:.0f} GB for each job"
    if sys.platform != "win32":
        total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e6
        line += f", of {total / 1000:.0f} GB"
        if each * jobs > total:
            line += f". To be safe, give --cores {max(int(total // each), 1)}"
    print(line, end="\n\n")
    return problems


def _hours(plan: Plan, device: str, deadline: float) -> list[str]:
    from threadpoolctl import threadpool_limits

    from wacbench.jobs.estimators import load_class
    from wacbench.jobs.timing_run import timing_run
    from wacbench.report.markup import plain

    cells: dict[tuple[str, str, str], list[Task]] = defaultdict(list)
    # In the order of the run, so that what comes first is timed before the time is up.
    for task in (ordered := in_order(plan)):
        if task.job.step != "trial" and not task.card.predictions:
            job = task.job
            cells[job.method or "pretraining", job.dataset, repr(job.settings)].append(task)
    seconds, gaps, untimed = defaultdict[str, float](float), dict[str, float](), 0
    per_step, problems, by_key = {}, [], dict[str, float]()
    for (method, dataset, _), tasks in cells.items():
        task = tasks[0]
        # A user's class, or a first compile, cannot be cut short.
        if time.monotonic() > deadline or not task.card.is_bundled or task.card.extras:
            untimed += len(tasks)
            continue
        try:
            if task.job.estimator:
                load_class(task.card)
            with threadpool_limits(1):
                found = timing_run(task, device if task.can_use_a_gpu else "cpu")
                if device != "cpu" and task.can_use_a_gpu and method not in gaps:
                    gaps[method] = _largest_gap(timing_run(task, "cpu").losses, found.losses)
        except Exception as error:
            problems.append(f"{method} on {dataset} failed: {user_message(error) or repr(error)}")
            continue
        seconds[method] += found.seconds * len(tasks)
        by_key |= {each.job.key: found.seconds for each in tasks}
        per_step[task.card.title, dataset] = found.seconds / max(task.steps, 1)
    for task in (plan.tasks[job.key] for job in plan.trials):
        # At the pace of its method's runs.
        if pace := task.job.estimator and per_step.get((task.card.title, task.job.dataset)):
            by_key[task.job.key] = pace * task.steps
            seconds["experiments"] += by_key[task.job.key]
        else:
            untimed += 1

    rows = [[name, _duration(total), _shown(gaps.get(name))] for name, total in seconds.items()]
    rows.append(["in all", _duration(sum(seconds.values())), ""])
    header = ["method", f"at most, on {device}", "first losses against the CPU's"]
    width = 2 + (device != "cpu")
    print(plain([row[:width] for row in rows], header[:width]))
    print(f"\n{_milestones(plan, ordered, by_key, device)}\nA run that converges stops sooner.")
    if untimed:
        print(f"{untimed} of {len(plan.tasks)} jobs were not timed, and are not in it.")
    wrong = [name for name, gap in gaps.items() if gap > LOSS_TOLERANCE]
    return problems + [f"{name}'s losses on {device} are not the CPU's." for name in wrong]


def _milestones(plan: Plan, ordered: list[Task], seconds: dict[str, float], device: str) -> str:
    """The time until the last job of each is done, with all the jobs before it."""
    from wacbench.report.markup import plain

    first_stage = min((stage_of(plan, job) for job in plan.runs), default=0)
    core = [job for job in plan.runs if stage_of(plan, job) == first_stage]
    goals = {
        "the first whole table, of one seed": [j for j in core if j.seed == plan.suite.first_seed],
        "the core table": core if len(core) < len(plan.runs) + len(plan.trials) else [],
        "the end": [*plan.runs, *plan.trials],
    }
    places = {task.job.key: number for number, task in enumerate(ordered)}
    rows, cores = [], os.cpu_count() or 1
    for goal, jobs in goals.items():
        if jobs:
            before = ordered[: 1 + max(places[job.key] for job in jobs)]
            timed = [seconds[task.job.key] for task in before if task.job.key in seconds]
            # No job is shared among cores.
            side_by_side = max(sum(timed) / cores, max(timed, default=0))
            times = [sum(timed), side_by_side] if device == "cpu" else [sum(timed)]
            more = "over " if len(timed) < len(before) else ""
            rows.append([goal, *(more + _duration(total) for total in times)])
    header = ["until", "one job at a time"]
    return plain(rows, [*header, f"on {cores} cores"] if device == "cpu" else header)


def _largest_gap(cpu: dict[str, list[float]], device: dict[str, list[float]]) -> float:
    """Of the first stage, after which the two have taken different numbers of steps. A stage that
    draws random numbers has no first loss to compare, and then it is NaN."""
    first = next(iter(device), "")
    pairs = zip(cpu.get(first, []), device.get(first, []), strict=False)
    return max((abs(a - b) / max(abs(a), 1e-3) for a, b in pairs), default=math.nan)


def _shown(gap: float | None) -> str:
    return (
        "" if gap is None else "random, so not compared" if math.isnan(gap) else f"within {gap:.2%}"
    )


def _duration(seconds: float) -> str:
    return f"{seconds / 3600:,.1f} h" if seconds >= 3600 else f"{seconds / 60:.1f} min"
