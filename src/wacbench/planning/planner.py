"""Turns a suite into a plan, and finds every fault that can be found before a job starts."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal

from wacbench.cards.clusters import AUTO
from wacbench.cards.experiments import experiment_card
from wacbench.cards.methods import MethodCard, Settings, method_card
from wacbench.cards.suites import Suite
from wacbench.datasets.card import (
    EMBEDDED,
    DatasetCard,
    dataset_names,
    encoder_cards,
    is_bundled_dataset,
)
from wacbench.datasets.store import Prepared
from wacbench.errors import DamagedFileError, WacbenchError, naming, unknown_name
from wacbench.jobs.estimators import Description, check_setting_names
from wacbench.locations import offline
from wacbench.planning.automatic_k import candidates_for
from wacbench.planning.descriptions import describe, describe_all
from wacbench.planning.papers import add_published_figures
from wacbench.planning.plan import Plan, embedded_data
from wacbench.planning.tuning import check_tuning, configurations_of
from wacbench.planning.user_data import short_names, user_dataset
from wacbench.planning.user_methods import imported_runs, method_cards, require_distinct
from wacbench.results.formats import read_result
from wacbench.results.job import Job
from wacbench.results.store import Store, reference_store


def make_plan(suite: Suite, out: Path, every_trial: bool = False) -> Plan:
    """With `every_trial`, also the trials that run only if the suite lists their data set."""
    plan = Plan(suite, Store(out.resolve()))
    families = method_cards([*suite.methods, *suite.reference_methods], suite.variants)
    _add_datasets(plan)
    if suite.tune:
        check_tuning(plan)
    for given, variants in families.items():
        with naming(given):
            if suite.tune:
                plan.to_tune[given] = next(iter(variants.values()))
                variants = families[given] = configurations_of(variants, suite.tune)
            _add_method(plan, variants, suite.settings.get(given, {}))
        plan.entries |= dict.fromkeys(plan.methods.keys() - plan.entries.keys(), given)
    if suite.difference_from not in ("", *plan.methods):
        raise WacbenchError(
            f"difference_from: {unknown_name('row', suite.difference_from, plan.methods)}"
        )
    add_published_figures(plan, families)
    plan.runs.sort(key=lambda job: list(plan.datasets).index(job.dataset))
    for experiment in suite.experiments:
        with naming(experiment):
            _add_experiment(plan, experiment, every_trial)
    require_distinct([card.title for card in plan.methods.values()])
    if suite.with_reference:
        _borrow_from_reference(plan)
    plan.runs = [
        job
        for job in plan.runs
        if job.method not in suite.reference_methods or job.key in plan.store.borrowed
    ]
    return plan


def _add_datasets(plan: Plan) -> None:
    suite, names = plan.suite, short_names(plan.suite.own_files)
    encoders = {name: encoder_cards()[name] for name in suite.features}
    for given in suite.datasets:
        if name := names.get(given):
            plan.data[name] = user_dataset(name, given, suite.options_for(given).for_reading())
        card = plan.dataset(name := name or given)
        encoder = next((key for key, model in encoders.items() if card.suits(model)), None)
        if encoders and not encoder:
            plan.left_out.append(
                f"{name} is left out: no model of --features takes its kind of data"
            )
            del plan.data[name]
        elif suite.leaderboard and not _can_be_had(card, plan.data[name][1]):
            plan.left_out.append(f"{name} is left out for all methods: its files cannot be had")
            del plan.data[name]
        else:
            if encoder:
                card, source = card.embedded(encoders[encoder]), plan.data.pop(name)[1]
                name = f"{name}{EMBEDDED}{encoder}"
                plan.data[name] = card, embedded_data(name, card, source)
            # Beside a user's own files, the bundled data sets keep their K.
            asked = suite.options_for(given).clusters if given in names or not names else None
            with naming(name):
                _add_dataset(plan, name, asked)
    if suite.datasets and not plan.datasets:
        raise WacbenchError("\n".join(plan.left_out))


def _add_dataset(plan: Plan, name: str, asked: list[int] | Literal["auto"] | None) -> None:
    card = plan.dataset(name)
    if asked == AUTO:
        plan.candidates[name] = candidates_for(name, *plan.data[name], plan.suite.budget)
        asked = [next(iter(plan.candidates[name]))]
    plan.clusters[name] = values = asked or [card.n_classes]
    if values[-1] > card.shape[0]:
        raise WacbenchError(f"{values[-1]} clusters are more than its {card.shape[0]} rows")
    if len(values) > 1 and plan.suite.leaderboard:
        raise WacbenchError("a leaderboard ranks the methods at one K")
    plan.datasets[name] = card.model_copy(update={"n_classes": values[0]})


def _can_be_had(card: DatasetCard, prepared: Prepared) -> bool:
    public = not offline() and all(file.urls for file in card.files)
    return public or prepared.exists() or card.is_at_hand


def _add_method(plan: Plan, variants: dict[str, MethodCard], overrides: Settings) -> None:
    budget, first = plan.suite.budget, next(iter(variants.values()))
    if overrides and plan.suite.leaderboard:
        by_hand = {"tuning": "The suite overrides its settings."}
        variants = {row: card.model_copy(update=by_hand) for row, card in variants.items()}
    if isinstance(first.predictions, dict) and not first.predictions.keys() & plan.datasets.keys():
        known = [*plan.datasets, *dataset_names()]
        if unknown := [name for name in first.predictions if name not in known]:
            raise WacbenchError(unknown_name("data set", unknown[0], known))
    cells = [
        (dataset, method, (card, data, card.settings_for(budget, dataset, data, overrides)))
        for dataset, data in plan.datasets.items()
        for method, card in variants.items()
        if card.applies_to(data) and card.can_afford(data)
    ]
    answers = describe_all([cell[2] for cell in cells], budget, [cell[0] for cell in cells])
    rows: dict[str, dict[str, MethodCard]] = {method: {} for method in variants}
    for (dataset, method, (card, *_)), found in zip(cells, answers, strict=True):
        for layer in card.all_layers() if "defaults" in found.interface else ():
            check_setting_names(layer, found.settings)
        for row, (shown, k) in _rows_by_k(plan, dataset, method, card, found).items():
            rows[method][row] = shown
            if not card.predictions:
                plan.runs += _runs(plan, dataset, row, card, found, plan.suite.seed_range, k)
                continue
            for seed, clusters in enumerate(imported_runs(card, dataset, plan)):
                column = found.model_copy(update={"settings": {"clusters": clusters}})
                plan.runs += _runs(plan, dataset, row, card, column, [seed], k)
    for method, card in variants.items():
        require_distinct([*plan.methods, *(rows[method] or [method])])
        plan.methods |= rows[method] or {method: card}


def _rows_by_k(
    plan: Plan, dataset: str, method: str, card: MethodCard, found: Description
) -> dict[str, tuple[MethodCard, int]]:
    """Like a grid, several values of K give a row each, if the class takes K at all."""
    values = plan.clusters[dataset]
    if len(values) == 1 or "n_clusters" not in found.interface["arguments"].values():
        return {method: (card, values[0])}
    rows = {
        f"{method} (K={k})": (card.model_copy(update={"title": f"{card.title} (K={k})"}), k)
        for k in values
    }
    plan.titles_without_k |= dict.fromkeys(rows, card.title)
    return rows


def _runs(
    plan: Plan,
    dataset: str,
    method: str,
    card: MethodCard,
    found: Description,
    seeds: Iterable[int],
    n_clusters: int,
) -> list[Job]:
    card = card.model_copy(update=found.interface)
    fields = card.model_dump(include={"revision", "features", "dtype"}) | {"n_clusters": n_clusters}
    return [plan.add(dataset, seed, card, found, method=method, **fields) for seed in seeds]


def _add_experiment(plan: Plan, name: str, every_trial: bool) -> None:
    experiment, budget = experiment_card(name), plan.suite.budget
    for cell in experiment.cells(budget):
        optional = experiment.budgets[budget].datasets[cell.dataset].if_listed
        if optional and not every_trial and cell.dataset not in plan.suite.datasets:
            continue
        data, revision = plan.dataset(cell.dataset), [experiment.revision]
        card, found, runs = MethodCard(), Description(interface={}, settings={}), []
        if cell.method:
            card = method_card(cell.method)
            card = card.model_copy(update={"estimator": cell.estimator or card.estimator})
            found = describe(
                card, data, card.settings_for(budget, cell.dataset, data, cell.settings)
            )
            card, revision = card.model_copy(update=found.interface), [*revision, card.revision]
        found.steps += cell.options.get("steps", 0)
        if experiment.planning:
            found = resolve_name(experiment.planning)(found, **cell.options)
        for method in experiment.partitions:
            its = method_card(method)
            described = describe(its, data, its.settings_for(budget, cell.dataset, data))
            runs += _runs(plan, cell.dataset, method, its, described, cell.seeds, data.n_classes)
        fields = {"experiment": name, "case": cell.case, "function": experiment.function}
        for seed in cell.seeds:
            partitions = [run for run in runs if run.seed == seed]
            more = {"options": cell.options, "revision": revision, "partitions": partitions}
            plan.trials.append(plan.add(cell.dataset, seed, card, found, **fields, **more))


def _borrow_from_reference(plan: Plan) -> None:
    compared = {run.key for trial in plan.trials for run in trial.partitions}
    for key, task in plan.tasks.items():
        job = _as_bundled(task.job, task.card)
        if job.step == "fit" and (path := reference_store().path(job)).exists():
            with suppress(DamagedFileError):
                record, arrays = (result := read_result(path)).record, result.arrays
                same_data = plan.data_digest(job.dataset) in (None, record.data_digest)
                changes = record.job.differences(job, task.card.defaults, exact=False)
                usable = arrays or record.status == "failed" or key not in compared
                if same_data and usable and not any(changes):
                    plan.store.borrowed[key] = path


def _as_bundled(job: Job, card: MethodCard) -> Job:
    """A card's job under the name of its base. Raising the card's revision asks for new runs."""
    if not card.base or card.revision > 1 or not is_bundled_dataset(job.dataset):
        return job
    base = {"method": card.base, "revision": method_card(card.base).revision}
    return Job.model_validate(job.model_dump() | base)
