"""Adds an experiment's trials to a plan, with the data, pretrainings and runs that they need."""

from collections.abc import Iterator

from wacbench.datasets.card import dataset_card
from wacbench.harness.cards import Settings, method_card
from wacbench.harness.code_digest import code_digest
from wacbench.harness.estimators import Description, describe, method_digest
from wacbench.harness.experiment_cards import Cell, experiment_card
from wacbench.harness.plan import FitJob, Plan, TrialJob
from wacbench.harness.run_planning import data_recipe, fit_jobs, prepared_data, pretrain_job


def add_experiment(plan: Plan, name: str, every_trial: bool) -> None:
    card = experiment_card(name)
    for cell in card.cells(plan.suite.budget):
        optional = card.budgets[plan.suite.budget].datasets[cell.dataset].if_listed
        if optional and not every_trial and cell.dataset not in plan.suite.datasets:
            continue
        if cell.dataset not in plan.datasets:
            plan.datasets[cell.dataset] = dataset_card(cell.dataset)
            plan.prepared[cell.dataset] = prepared_data(cell.dataset, plan.datasets[cell.dataset])
        data, estimator, description = plan.datasets[cell.dataset], "", Description(settings={})
        if cell.method:
            estimator, description = _described(
                plan, cell.dataset, cell.method, cell.settings, cell.estimator
            )
        code, recipe = trial_digest(card.function, estimator), data_recipe(data)
        runs = [run for method in card.partitions for run in _runs(plan, cell, method)]
        for seed in cell.seeds:
            # Choosing a value holds rows out, so it cannot use an auto-encoder that saw them all.
            choosing = "values" in cell.options
            pretraining = pretrain_job(plan, cell.dataset, recipe, seed, description)
            trial = TrialJob(
                dataset=cell.dataset,
                seed=seed,
                data_recipe=recipe,
                code_digest=code,
                settings=description.settings,
                experiment=name,
                case=cell.case,
                budget=plan.suite.budget,
                function=card.function,
                options=cell.options,
                estimator=estimator,
                revision=[
                    card.revision,
                    *([plan.methods[cell.method].revision] if cell.method else []),
                ],
                n_clusters=data.n_classes,
                pretraining=None if choosing else pretraining,
                partitions=[run for run in runs if run.seed == seed],
            )
            plan.trials.append(trial)
            plan.steps[trial.key] = _steps(description, cell.options)


def trial_digest(function: str, estimator: str) -> str:
    return code_digest(*(path.partition(":")[0] for path in (function, estimator) if path))


def _described(
    plan: Plan, dataset: str, method: str, settings: Settings, estimator: str = ""
) -> tuple[str, Description]:
    if method not in plan.methods:
        plan.methods[method] = method_card(method)
    card, data = plan.methods[method], plan.datasets[dataset]
    settings = card.settings_for(plan.suite.budget, dataset, data, settings)
    estimator = estimator or card.estimator
    return estimator, describe(estimator, settings, data.shape[0])


def _runs(plan: Plan, cell: Cell, method: str) -> Iterator[FitJob]:
    _, description = _described(plan, cell.dataset, method, {})
    code = method_digest(plan.methods[method])
    return fit_jobs(plan, cell.dataset, method, description, code, cell.seeds)


def _steps(description: Description, options: Settings) -> int:
    if "values" in options:
        # Scoring a value trains critics for as long as the warm-up.
        each = description.steps + description.settings["warmup_steps"]
        return int(description.pretraining_steps + len(options["values"]) * each)
    return int(description.steps + options.get("steps", 0))
