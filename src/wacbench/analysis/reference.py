"""The results in a store that are the cards' own, and how they enter the reference."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from wacbench.analysis.origin import objection_to
from wacbench.analysis.scoring import flagged, score_result
from wacbench.cards.methods import method_names
from wacbench.cards.suites import Suite
from wacbench.cards.tuning import FIRST_TUNING_SEED
from wacbench.datasets.card import dataset_card, is_bundled_dataset
from wacbench.datasets.store import embedded_digest
from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.jobs.fingerprints import Today
from wacbench.planning.plan import Plan, prepared_data
from wacbench.planning.planner import make_plan
from wacbench.results.formats import read_result, write_result
from wacbench.results.job import Job
from wacbench.results.record import Result
from wacbench.results.store import Store


class Cards:
    """The jobs that the bundled cards ask for."""

    def __init__(self) -> None:
        self._plans: dict[tuple[str, ...], Plan] = {}

    def mismatch(self, made: Job, exact: bool = False) -> str | None:
        """Why a job is not the cards'. Only an exact match compares the call."""
        if made.method and made.seed >= FIRST_TUNING_SEED:
            return f"seeds from {FIRST_TUNING_SEED} up are for trying settings out"
        if (position := self.position(made)) is None:
            return "no card asks for it"
        plan = self._plan(made)
        job = (plan.runs or plan.trials)[position]
        changes = list(made.differences(job, plan.tasks[job.key].card.defaults, exact))
        same_runs = [run.method for run in made.partitions] == [
            run.method for run in job.partitions
        ]
        if not same_runs or any(self.mismatch(run, exact) for run in made.partitions):
            changes.append("it compares other runs")
        return f"it is not the card's: {'; '.join(changes)}" if changes else None

    def position(self, made: Job) -> int | None:
        """Among the trials of its experiment. A run may have any seed."""
        if not is_bundled_dataset(made.dataset) or made.method not in ("", *method_names()):
            return None
        plan, place = self._plan(made), (made.dataset, made.case, made.seed * bool(made.case))
        places = [(job.dataset, job.case, job.seed) for job in plan.runs or plan.trials]
        return places.index(place) if place in places else None

    def _plan(self, made: Job) -> Plan:
        cell = (made.budget, made.experiment or made.dataset, made.method)
        if cell not in self._plans:
            run = {"datasets": [made.dataset], "methods": [made.method], "seeds": 1}
            keys = run if made.method else {"experiments": [made.experiment]}
            suite = Suite.model_validate(keys | {"budget": made.budget})
            self._plans[cell] = make_plan(suite, Path(), every_trial=True)
        return self._plans[cell]


def valid_results(store: Store) -> tuple[list[Result], list[str]]:
    """Its runs and trials that are the cards', in order, and a line for each of the others."""
    cards, today, valid, outdated = Cards(), Today(), [], []
    for path in store.paths():
        try:
            result = read_result(path)
        except DamagedFileError as error:
            outdated.append(str(error))
            continue
        if reason := cards.mismatch(result.job, exact=not store.is_reference):
            outdated.append(f"{result.job} is outdated: {reason}")
        elif not store.is_reference and (today.changed(code := result.record.code) or not code):
            outdated.append(f"{result.job} is outdated: its code changed")
        else:
            valid.append(result)

    def order(result: Result) -> tuple[object, ...]:
        job = result.job
        return job.budget, job.experiment, cards.position(job), job.dataset, job.method, job.seed

    return sorted(valid, key=order), outdated


def rescored(results: Iterable[Result], prepare: bool = False) -> Iterator[Result | None]:
    """None where the data is not at hand, or is not what the result was made from."""
    labels: dict[str, tuple[Any, str]] = {}
    for result in results:
        if (name := result.job.dataset) not in labels:
            data = dataset_card(name)
            prepared = prepared_data(name, data)
            # Pretrained features have their source's labels, and need not be computed.
            prepared, source = prepared.source or prepared, data.source or data
            at_hand = prepare or prepared.exists() or source.is_at_hand
            labels[name] = prepared.ensured(source).labels() if at_hand else (None, "")
            if data.encoder:
                labels[name] = labels[name][0], embedded_digest(labels[name][1], data.encoder)
        classes, data_digest = labels[name]
        same_data = result.record.data_digest == data_digest
        yield (
            flagged(classes, result).updated(scores=score_result(classes, result))
            if same_data
            else None
        )


def add_new_scores(reference: Store, results: list[Result]) -> Iterator[str]:
    """Gives the reference's records the scores and the flags that they lack, here and on disk."""
    unscored = set()
    for number, (old, new) in enumerate(zip(results, rescored(results), strict=True)):
        if new is None:
            unscored.add(old.job.dataset)
        elif new.scores.keys() - old.scores.keys() or new.record.status != old.record.status:
            results[number] = new.updated(scores=new.scores | old.scores)
            write_result(reference.path(old.job), results[number])
    yield from (
        f"{name} keeps its stored scores: its data is not at hand" for name in sorted(unscored)
    )


def add_results(folders: Iterable[Path], reference: Store) -> Iterator[tuple[str, str]]:
    """Whether each run or trial was added, kept or refused, and a line about it.

    A valid one is never replaced, so that no result can be swapped for a luckier one.
    """
    cards = Cards()
    for folder in folders:
        if not (paths := Store(folder).paths()):
            raise WacbenchError(f"{folder} holds no finished runs")
        # Of a run that is there under several keys, the newest counts.
        for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True):
            try:
                yield _add(read_result(path), reference, cards)
            except DamagedFileError as error:
                yield "refused", str(error)


def _add(result: Result, reference: Store, cards: Cards) -> tuple[str, str]:
    job, target = result.job, reference.path(result.job)
    if reason := cards.mismatch(job) or objection_to(result.record):
        return "refused", f"{job}: {reason}"
    if (scored := next(rescored([result], prepare=True))) is None:
        return "refused", f"{job}: it was made from other data"
    if target.exists():
        present = read_result(target).record
        if present.data_digest == result.record.data_digest and not cards.mismatch(present.job):
            return "kept", f"{job}: the reference has it already"
    write_result(target, scored)
    return "added", str(job)
