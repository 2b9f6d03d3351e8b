"""`wacbench fit` and `wacbench predict`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from wacbench.cards.clusters import AUTO, DataOptions
from wacbench.cli.options import (
    Budget,
    Device,
    content_options,
    given,
    layout_options,
    with_options,
)
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.shuffling import in_source_order, shuffled
from wacbench.engine.messages import say
from wacbench.errors import WacbenchError, naming
from wacbench.jobs.estimators import build
from wacbench.planning.automatic_k import CHOOSING, candidates_in, describe_pick, rule_settings
from wacbench.planning.user_methods import require_usable, single_method
from wacbench.storage import refuse_overwriting, write_text
from wacbench.yaml_files import validated

Out = Annotated[Path | None, typer.Option(help="A CSV file for each row's cluster.")]


@with_options(content_options, layout_options)
def fit(
    data: Annotated[Path, typer.Argument(help="Your data file.")],
    method: Annotated[str, typer.Option(help="A bundled method, or a card based on one.")],
    model: Annotated[Path, typer.Option(help="Where to save the fitted model.")],
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    budget: Budget = "cpu",
    device: Device = "auto",
    out: Out = None,
    **options: Any,
) -> None:
    """Fit one method, as `wacbench run` would, and save it to label new rows."""
    from wacbench.datasets.own.loading import load
    from wacbench.models import ScaledModel, save_model

    refuse_overwriting([model, out], [data, options["labels"], method])
    card = single_method(method, budget or "cpu")
    chosen = validated(DataOptions, given(options), "the options")
    if isinstance(chosen.clusters, list) and len(chosen.clusters) > 1:
        raise WacbenchError("a model has one K. `wacbench run` compares several")
    own = load(data, chosen.for_reading())
    require_usable(method, card, own.card)
    if chosen.clusters == AUTO:
        say(CHOOSING)
        found = candidates_in(
            shuffled(own.features), rule_settings(budget or "cpu", data.name, own.card)
        )
        say(describe_pick(found))
        own = replace(own, card=own.card.model_copy(update={"n_classes": next(iter(found))}))
    say(own.card.summary)
    settings = card.settings_for(budget or "cpu", data.name, own.card)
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


@with_options(layout_options)
def predict(
    model: Annotated[Path, typer.Argument(help="A saved model.")],
    data: Annotated[Path, typer.Argument(help="The new rows, unscaled.")],
    out: Out = None,
    device: Device = "auto",
    **options: Any,
) -> None:
    """Label new rows with a saved model. Without --out, print the CSV."""
    from wacbench.datasets.own.formats import read_new_rows
    from wacbench.models import ScaledModel, load_model

    refuse_overwriting([out], [model, data])
    if not model.is_file():
        raise WacbenchError(f"{model}: there is no such file")
    try:
        fitted = load_model(model, device or "auto")
        scaled = isinstance(fitted, ScaledModel)
        names = fitted.columns if scaled else getattr(fitted, "feature_names_in_", None)
        n_features = (fitted.estimator if scaled else fitted).n_features_in_
        chosen = validated(FileOptions, given(options), "the options")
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
