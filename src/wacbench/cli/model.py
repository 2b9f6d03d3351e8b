"""`wacbench fit` and `wacbench predict`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from wacbench.cli.options import (
    Budget,
    Device,
    content_options,
    given,
    layout_options,
    with_options,
)
from wacbench.engine.single_model import fit_model, label_rows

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
    budget, device = budget or "cpu", device or "auto"
    fit_model(
        data, method, model, out, seed=seed, budget=budget, device=device, options=given(options)
    )


@with_options(layout_options)
def predict(
    model: Annotated[Path, typer.Argument(help="A saved model.")],
    data: Annotated[Path, typer.Argument(help="The new rows, unscaled.")],
    out: Out = None,
    device: Device = "auto",
    **options: Any,
) -> None:
    """Label new rows with a saved model. Without --out, print the CSV."""
    label_rows(model, data, out, device or "auto", given(options))
