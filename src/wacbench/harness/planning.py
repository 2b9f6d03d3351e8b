"""Turns a suite into a plan, and finds every fault that can be found before a job starts."""

from pathlib import Path
from typing import Any

import numpy as np

from wacbench.datasets.card import DatasetCard, dataset_card, dataset_names
from wacbench.errors import WacbenchError, naming, unknown_name
from wacbench.harness.cards import MethodCard, Settings, is_class_path, method_card, method_names
from wacbench.harness.estimators import (
    Description,
    check_setting_names,
    describe,
    method_digest,
)
from wacbench.harness.own.cards import own_cards
from wacbench.harness.own.data import own_dataset, short_names
from wacbench.harness.own.elsewhere import read_elsewhere
from wacbench.harness.own.examination import examine
from wacbench.harness.plan import Plan
from wacbench.harness.run_planning import fit_jobs, prepared_data
from wacbench.harness.suites import Suite
from wacbench.harness.trial_planning import add_experiment
from wacbench.storage import digest
from wacbench.yaml_files import validated

MAX_DENSE_BYTES = 4 * 10**9


def make_plan(suite: Suite, out: Path, every_trial: bool = False) -> Plan:
    """With `every_trial`, also the trials that run only if the suite lists their data set."""
    plan = Plan(out.resolve(), suite, {}, {}, {})
    families = _method_families(suite)
    _add_datasets(plan)
    for given, variants in families.items():
        plan.methods |= variants
        with naming(given):
            _add_family(plan, variants, suite.settings.get(given, {}))
    order = list(plan.datasets)
    plan.fits.sort(key=lambda fit: order.index(fit.dataset))
    plan.tabled = {"datasets": order, "methods": list(plan.methods)}
    for experiment in suite.experiments:
        with naming(experiment):
            add_experiment(plan, experiment, every_trial)
    return plan


def single_method(name: str, budget: str) -> MethodCard:
    """For commands that need one of wacbench's own estimators."""
    choices = {"datasets": ["digits"], "methods": [name], "seeds": 1, "budget": budget}
    card, *others = _method_families(validated(Suite, choices, "the options"))[name].values()
    if others or card.runs_own_code or card.predictions:
        raise WacbenchError(
            f"{name} is neither a bundled method nor a card, without a grid, of one"
        )
    return card


def require_usable(name: str, card: MethodCard, data: DatasetCard) -> None:
    if not card.applies_to(data):
        raise WacbenchError(f"{name} is for images with values from 0 to 1, not for {data.title}")
    if advice := card.missing_extra():
        raise WacbenchError(f"{name}: {advice}")


def _add_datasets(plan: Plan) -> None:
    names = short_names(plan.suite.own_files)
    for given in plan.suite.datasets:
        if name := names.get(given):
            found = own_dataset(name, given, plan.suite.options_for(given))
        else:
            name, card = given, dataset_card(given)
            found = card, prepared_data(name, card)
        plan.datasets[name], plan.prepared[name] = found


def _method_families(suite: Suite) -> dict[str, dict[str, MethodCard]]:
    """For each entry of the suite, the methods that it stands for."""
    own = [given for given in suite.methods if given not in method_names()]
    names = short_names(own) | {given: given for given in own if is_class_path(given)}
    return {
        given: own_cards(names[given], given) if given in own else {given: method_card(given)}
        for given in suite.methods
    }


def _add_family(plan: Plan, variants: dict[str, MethodCard], overrides: Settings) -> None:
    first = next(iter(variants.values()))
    if first.predictions:
        _add_runs_made_elsewhere(plan, *variants)
        return
    cells = [
        (name, method, card.settings_for(plan.suite.budget, name, data, overrides))
        for name, data in plan.datasets.items()
        for method, card in variants.items()
        if card.applies_to(data)
    ]
    code = method_digest(first)
    if first.runs_own_code:
        cases = [{"data": plan.datasets[name].model_dump(), "settings": s} for name, _, s in cells]
        answers = examine("describe", card=first.model_dump(by_alias=True), cases=cases)
        for (dataset, method, settings), facts in zip(cells, answers, strict=True):
            description, feeding = _own_description(plan, dataset, first, settings, facts)
            _add_runs(plan, dataset, method, description, code, **feeding)
        return
    if first.features != "auto" or first.dtype:
        raise WacbenchError("features and dtype are for classes from outside wacbench")
    for dataset, method, settings in cells:
        description = describe(first.estimator, settings, plan.datasets[dataset].shape[0])
        for layer in first.all_layers():
            check_setting_names(layer, description.settings)
        _add_runs(plan, dataset, method, description, code)


def _own_description(
    plan: Plan, dataset: str, card: MethodCard, settings: Settings, facts: dict[str, Any]
) -> tuple[Description, dict[str, Any]]:
    """Also the form in which the class gets its features."""
    data, description = plan.datasets[dataset], Description(settings=settings)
    if "pretraining" in facts:
        description.pretraining = facts["pretraining"]
    elif facts["asks_for_autoencoder"] or card.features == "codes":
        owner = method_card("ae-gmm")
        owners = owner.settings_for(plan.suite.budget, dataset, data)
        shared = describe(owner.estimator, owners, data.shape[0])
        description.pretraining = shared.pretraining
        description.pretraining_steps = shared.pretraining_steps

    features = card.features
    if features == "auto":
        features = "stored" if facts["takes_sparse"] or facts["asks_for_autoencoder"] else "dense"
    dtype = card.dtype or ("float32" if facts["asks_for_autoencoder"] else "float64")
    dense_bytes = data.shape[0] * data.shape[1] * np.dtype(dtype).itemsize
    if features == "dense" and data.kind == "text" and dense_bytes > MAX_DENSE_BYTES:
        raise WacbenchError(
            f"{dataset} is sparse, and would take {dense_bytes / 1e9:.1f} GB as dense rows; the "
            f"limit is {MAX_DENSE_BYTES / 1e9:.0f}. Give it a card with features: stored or codes"
        )
    return description, {"features": features, "dtype": dtype}


def _add_runs_made_elsewhere(plan: Plan, method: str) -> None:
    card = plan.methods[method]
    if isinstance(card.predictions, str):
        if len(plan.datasets) > 1:
            raise WacbenchError(
                "with several data sets, a card must say which one these clusters are of, as in "
                f"`predictions: {{{next(iter(plan.datasets))}: {card.predictions}}}`"
            )
    elif not card.predictions.keys() & plan.datasets.keys():
        known = [*plan.datasets, *dataset_names()]
        if strangers := [name for name in card.predictions if name not in known]:
            raise WacbenchError(unknown_name("data set", strangers[0], known))
    for dataset, data in plan.datasets.items():
        for number, clusters in enumerate(read_elsewhere(card, dataset, data.shape[0])):
            description = Description(settings={"clusters": digest(None, {"clusters": clusters})})
            _add_runs(plan, dataset, method, description, "", range(number, number + 1))


def _add_runs(
    plan: Plan,
    dataset: str,
    method: str,
    description: Description,
    code: str,
    seeds: range | None = None,
    **feeding: Any,
) -> None:
    seeds = seeds or plan.suite.seed_range
    plan.fits += fit_jobs(plan, dataset, method, description, code, seeds, **feeding)
