"""Fits one method outside any suite and saves it, and labels new rows with it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from wacbench.cards.clusters import AUTO, DataOptions
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.shuffling import in_source_order, shuffled
from wacbench.engine.messages import say
from wacbench.errors import WacbenchError, naming
from wacbench.jobs.estimators import build
from wacbench.planning.automatic_k import CHOOSING, candidates_in, describe_pick, rule_settings
from wacbench.planning.user_methods import require_usable, single_method
from wacbench.storage import refuse_overwriting, write_text
from wacbench.yaml_files import validated


def fit_model(
    data: Path,
    method: str,
    model: Path,
    out: Path | None,
    *,
    seed: int,
    budget: str,
    device: str,
    options: dict[str, Any],
) -> None:
    """`options` say how to read the file. `out` gets each row's cluster."""
    from wacbench.datasets.own.loading import load
    from wacbench.models import ScaledModel, save_model

    refuse_overwriting([model, out], [data, options.get("labels"), method])
    card = single_method(method, budget)
    chosen = validated(DataOptions, options, "the options")
    if isinstance(chosen.clusters, list) and len(chosen.clusters) > 1:
        raise WacbenchError("a model has one K. `wacbench run` compares several")
    own = load(data, chosen.for_reading())
    require_usable(method, card, own.card)
    if chosen.clusters == AUTO:
        say(CHOOSING)
        found = candidates_in(shuffled(own.features), rule_settings(budget, data.name, own.card))
        say(describe_pick(found))
        own = replace(own, card=own.card.model_copy(update={"n_classes": next(iter(found))}))
    say(own.card.summary)
    settings = card.settings_for(budget, data.name, own.card)
    run = {"n_clusters": own.card.n_classes, "seed": seed, "device": device}
    estimator = build(card, settings, **run)
    try:
        estimator.fit(shuffled(own.features))
    except (ValueError, FloatingPointError) as error:
        raise WacbenchError(f"{method} failed: {error}") from error
    for name in ("labels_", "start_labels_"):
        if getattr(estimator, name, None) is not None:
            setattr(estimator, name, in_source_order(getattr(estimator, name)))
    save_model(ScaledModel(estimator, own.scaling, own.columns), model)
    say(f"saved {model}: {len(set(estimator.labels_))} of {own.card.n_classes} clusters in use")
    if out:
        _write(estimator.labels_, own.ids, out)


def label_rows(
    model: Path, data: Path, out: Path | None, device: str, options: dict[str, Any]
) -> None:
    from wacbench.datasets.own.formats import read_new_rows
    from wacbench.models import ScaledModel, load_model

    refuse_overwriting([out], [model, data])
    if not model.is_file():
        raise WacbenchError(f"{model}: there is no such file")
    try:
        fitted = load_model(model, device)
        scaled = isinstance(fitted, ScaledModel)
        names = fitted.columns if scaled else getattr(fitted, "feature_names_in_", None)
        n_features = (fitted.estimator if scaled else fitted).n_features_in_
        chosen = validated(FileOptions, options, "the options")
        contents = read_new_rows(data, chosen, None if names is None else list(names), n_features)
        with naming(data):
            clusters = fitted.predict(contents.features)
    except (ValueError, FloatingPointError) as error:
        raise WacbenchError(str(error)) from error
    _write(clusters, contents.ids, out)


def _write(clusters: Any, ids: list[str] | None, out: Path | None) -> None:
    from wacbench.report.spreadsheets import assignments_csv

    text = assignments_csv({"cluster": clusters}, ids)
    if out:
        write_text(out, text)
    else:
        print(text, end="")
