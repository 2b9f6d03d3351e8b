"""Figures that should not move, and how far each may."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from wacbench.results.record import Record
from wacbench.yaml_files import Strict

# With other arithmetic, a seed is at worst a fresh draw. So a mean may move as far as two
# independent means would differ this often, and always by the floor.
FALSE_ALARM_RATE = 0.001
FLOOR_POINTS = 1.5
# A baseline measures the spread on so many seeds at least, since a few can agree by luck.
SEEDS_FOR_SPREAD = 16


class Signal(Strict):
    """Named "data set/method/what". Each value may move by `tolerance`."""

    values: list[float]
    tolerance: float


Signals = dict[str, Signal]


@dataclass(frozen=True)
class Movement:
    name: str
    expected: str
    measured: str
    moved: str
    tolerance: str


def accuracy_signals(records: Iterable[Record], counted: int | None = None) -> Signals:
    """Per cell: mean accuracy and mean paired gain over the start, in points, and failed runs.

    Runs after the first `counted` of a cell serve only to measure its spread.
    """
    cells = defaultdict(list)
    for record in records:
        cells[f"{record.job.dataset}/{record.job.method}"].append(record.scores)
    signals = {}
    for cell, runs in cells.items():
        signals[f"{cell}/failed runs"] = Signal(values=[runs[:counted].count({})], tolerance=0)
        for what, sample in _samples(runs[:counted]).items():
            if sample:
                signals[f"{cell}/{what}"] = mean_signal(sample, _samples(runs)[what])
    return signals


def _samples(runs: Sequence[Mapping[str, float]]) -> dict[str, list[float]]:
    return {
        "accuracy": [100 * run["acc"] for run in runs if run],
        "gain": [100 * (run["acc"] - run["acc_start"]) for run in runs if "acc_start" in run],
    }


def mean_signal(sample: Sequence[float], wider: Sequence[float]) -> Signal:
    from scipy.special import stdtrit  # slow to import

    tolerance = FLOOR_POINTS
    if len(wider) > 1:
        errors = float(stdtrit(len(wider) - 1, 1 - FALSE_ALARM_RATE / 2))
        tolerance = max(tolerance, errors * stdev(wider) * math.sqrt(2 / len(sample)))
    return Signal(values=[round(fmean(sample), 2)], tolerance=round(tolerance, 2))


def share_of_tolerance(expected: Signal | None, measured: Signal | None) -> float:
    """Above 1, the signal has moved."""
    if expected is None or measured is None or len(expected.values) != len(measured.values):
        return math.inf
    gap = max(_gaps(expected, measured))
    return gap / expected.tolerance if expected.tolerance else math.inf if gap else 0.0


def movements(expected: Mapping[str, Signal], measured: Mapping[str, Signal]) -> list[Movement]:
    return [
        _movement(name, expected.get(name), measured.get(name))
        for name in sorted({*expected, *measured})
        if share_of_tolerance(expected.get(name), measured.get(name)) > 1
    ]


def regressions(expected: Mapping[str, Signal], measured: Mapping[str, Signal]) -> list[Movement]:
    """The movements that are for the worse: lower scores, and more failed runs."""

    def is_worse(name: str) -> bool:
        if name not in expected or name not in measured:
            return name in expected
        return (measured[name].values < expected[name].values) != name.endswith("/failed runs")

    return [movement for movement in movements(expected, measured) if is_worse(movement.name)]


def _gaps(expected: Signal, measured: Signal) -> list[float]:
    gaps = (abs(a - b) for a, b in zip(expected.values, measured.values, strict=True))
    return [math.inf if math.isnan(gap) else gap for gap in gaps]


def _summary(signal: Signal | None) -> str:
    if signal is None:
        return "absent"
    return f"{signal.values[0]:.6g}" if len(signal.values) == 1 else f"{len(signal.values)} values"


def _movement(name: str, expected: Signal | None, measured: Signal | None) -> Movement:
    if expected is None or measured is None or len(expected.values) != len(measured.values):
        return Movement(name, _summary(expected), _summary(measured), "", "")
    gaps = _gaps(expected, measured)
    worst = gaps.index(max(gaps))
    old, new = expected.values[worst], measured.values[worst]
    if len(gaps) > 1:
        name += f", step {worst + 1}"
    return Movement(
        name, f"{old:.6g}", f"{new:.6g}", f"{new - old:+.3g}", f"{expected.tolerance:.3g}"
    )
