"""The jobs of one method on one data set, and the prepared data that they read."""

from collections.abc import Iterator
from typing import Any

from wacbench.datasets.card import DatasetCard
from wacbench.datasets.store import Prepared
from wacbench.harness.code_digest import code_digest
from wacbench.harness.estimators import Description
from wacbench.harness.plan import KEY_LENGTH, PRETRAINING_MODULE, FitJob, Plan, PretrainJob
from wacbench.locations import cache_folder
from wacbench.storage import digest


def data_recipe(card: DatasetCard) -> str:
    """A digest of all that prepared data depends on. Titles, notes and URLs are no part of it."""
    if card.features_digest:
        return card.features_digest[:KEY_LENGTH]
    files = [file.model_dump(exclude={"urls"}) for file in card.files]
    facts = card.model_dump(include={"shape", "n_classes", "class_sizes", "options"})
    code = code_digest(card.reader_module, "wacbench.datasets.shuffling")
    return digest([files, facts, code])[:KEY_LENGTH]


def prepared_data(name: str, card: DatasetCard) -> Prepared:
    return Prepared(cache_folder() / "prepared" / name / data_recipe(card))


def pretrain_job(
    plan: Plan, dataset: str, recipe: str, seed: int, description: Description
) -> PretrainJob | None:
    if not description.pretraining:
        return None
    job = PretrainJob(
        dataset=dataset,
        seed=seed,
        data_recipe=recipe,
        code_digest=code_digest(PRETRAINING_MODULE),
        settings=description.pretraining,
    )
    plan.steps[job.key] = description.pretraining_steps
    return job


def fit_jobs(
    plan: Plan,
    dataset: str,
    method: str,
    description: Description,
    code: str,
    seeds: range,
    **feeding: Any,
) -> Iterator[FitJob]:
    data, card = plan.datasets[dataset], plan.methods[method]
    recipe = data_recipe(data)
    for seed in seeds:
        fit = FitJob(
            **feeding,
            dataset=dataset,
            seed=seed,
            data_recipe=recipe,
            code_digest=code,
            settings=description.settings,
            method=method,
            budget=plan.suite.budget,
            estimator=card.estimator,
            revision=card.revision,
            n_clusters=data.n_classes,
            pretraining=pretrain_job(plan, dataset, recipe, seed, description),
        )
        plan.steps[fit.key] = description.steps
        yield fit
