"""The losses and the accuracy along training."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from wacbench.analysis.histories import Curve
from wacbench.report.pictures import as_text, colour_of, grid

MAX_PANELS = 40
# Losses that span a larger factor get a logarithmic axis.
LINEAR_SPAN = 30


def loss_figure(curves: Sequence[Curve]) -> Figure:
    by_stage = _grouped(curves, lambda curve: f"{curve.method}: {curve.stage}")
    figure, panels = _panels(list(by_stage))
    for axes, its in zip(panels, by_stage.values(), strict=True):
        by_name, lines = _grouped(its, lambda curve: curve.name), {}
        for number, (name, seeds) in enumerate(by_name.items()):
            colour = colour_of(number)
            for curve in seeds:
                style = {"color": colour, "lw": 1, "alpha": 0.8, "marker": _marker(curve)}
                (lines[as_text(name)],) = axes.plot(curve.steps, curve.values, **style)
        values = np.concatenate([curve.values for curve in its])
        if 0 < LINEAR_SPAN * values.min() < values.max() < np.inf:
            axes.set_yscale("log")
        if list(by_name) != ["loss"]:
            axes.legend(lines.values(), lines.keys(), fontsize=8, frameon=False)
    figure.supylabel("Loss", fontsize=10)
    return figure


def accuracy_figure(curves: Sequence[Curve]) -> Figure:
    by_method = _grouped(curves, lambda curve: curve.method)
    figure, panels = _panels(list(by_method))
    # On scales of their own, a tenth of a point would look like twenty.
    for axes in panels[1:]:
        axes.sharey(panels[0])
    for axes, its in zip(panels, by_method.values(), strict=True):
        for stages in _grouped(its, lambda curve: str(curve.seed)).values():
            steps = np.concatenate([curve.steps for curve in stages])
            percent = 100 * np.concatenate([curve.values for curve in stages])
            last = [-1] if stages[-1].stage == "final" else []
            style = {"color": colour_of(0), "lw": 1, "alpha": 0.8, "ms": 4}
            axes.plot(steps, percent, "o-", markevery=last, **style)
    figure.supylabel("ACC, %", fontsize=10)
    return figure


def _panels(titles: Sequence[str]) -> tuple[Figure, list[Any]]:
    figure, panels = grid(len(titles))
    for axes, title in zip(panels, titles, strict=True):
        axes.set_title(as_text(title), fontsize=9)
        axes.xaxis.set(
            major_locator=MaxNLocator(5, integer=True, steps=[1, 2, 2.5, 5, 10]),
            major_formatter=EngFormatter(sep=""),
        )
    figure.supxlabel("Step", fontsize=10)
    return figure, panels


def _marker(curve: Curve) -> str:
    """A line of one point would not show."""
    return "." if len(curve.steps) == 1 else ""


def _grouped(curves: Iterable[Curve], key: Callable[[Curve], str]) -> dict[str, list[Curve]]:
    groups = defaultdict(list)
    for curve in curves:
        groups[key(curve)].append(curve)
    return dict(list(groups.items())[:MAX_PANELS])
