"""Fits one method outside any suite and saves it, and labels new rows with it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from wacbench.cards.clusters import AUTO, DataOptions
from wacbench.datasets.own.options import FileOptions, ending_of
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
    from wacbench.datasets.own.sentences import LINE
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
    text_column = None if chosen.text_column == LINE else chosen.text_column
    save_model(ScaledModel(estimator, own.scaling, own.columns, own.encoding, text_column), model)
    say(f"saved {model}: {len(set(estimator.labels_))} of {own.card.n_classes} clusters in use")
    if out:
        _write(estimator.labels_, own.contents.kept, own.ids, out)


def label_rows(
    model: Path, data: Path, out: Path | None, device: str, options: dict[str, Any]
) -> None:
    from wacbench.datasets.own.new_rows import read_new_rows
    from wacbench.models import ScaledModel, load_model

    refuse_overwriting([out], [model, data])
    if not model.is_file():
        raise WacbenchError(f"{model}: there is no such file")
    chosen = validated(FileOptions, options, "the options")
    try:
        fitted = load_model(model, device)
        if isinstance(fitted, ScaledModel):
            # A .txt file may hold just the texts, one on each line.
            if chosen.text_column is None and ending_of(data) != ".txt":
                chosen = chosen.model_copy(update={"text_column": fitted.text_column})
            n_numbers = len(fitted.scaling.shift)
            whole = read_new_rows(data, chosen, fitted.columns, n_numbers, fitted.encoding)
            rows, estimator = whole.without_dropped(), fitted.estimator
            with naming(data):
                features = fitted.encoding.features(fitted.scaling, rows.features, rows.categories)
        else:
            names = list(getattr(fitted, "feature_names_in_", ()))
            whole = read_new_rows(data, chosen, names, fitted.n_features_in_)
            features, estimator = whole.without_dropped().features, fitted
        clusters = estimator.predict(features)
    except (ValueError, FloatingPointError) as error:
        raise WacbenchError(str(error)) from error
    for note in whole.remedies:
        say(f"{data}: {note}")
    _write(clusters, whole.kept, whole.ids, out)


def _write(clusters: Any, kept: Any, ids: list[str] | None, out: Path | None) -> None:
    from wacbench.report.spreadsheets import assignments_csv

    text = assignments_csv({"cluster": clusters}, kept, ids)
    if out:
        write_text(out, text)
    else:
        print(text, end="")
