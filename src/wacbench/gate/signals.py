"""Figures that should not move, each with a fixed tolerance."""

import math
from collections.abc import Mapping

from wacbench.gate.findings import Finding, Verdict
from wacbench.yaml_files import Strict


class Signal(Strict):
    """Named "data set/method/what". Each value may move by `tolerance`."""

    values: list[float]
    tolerance: float


Signals = dict[str, Signal]


def judge_signals(expected: Mapping[str, Signal], measured: Mapping[str, Signal]) -> list[Finding]:
    names = sorted({*expected, *measured})
    return [_finding(name, expected.get(name), measured.get(name)) for name in names]


def _finding(name: str, expected: Signal | None, measured: Signal | None) -> Finding:
    if expected is None or measured is None or len(expected.values) != len(measured.values):
        return Finding(name, Verdict.MOVED, _summary(expected), _summary(measured))
    pairs = list(zip(expected.values, measured.values, strict=True))
    gaps = [math.inf if math.isnan(old - new) else abs(old - new) for old, new in pairs]
    worst = gaps.index(max(gaps))
    verdict = Verdict.MOVED if gaps[worst] > expected.tolerance else Verdict.HOLDS
    remark = f"its tolerance is {expected.tolerance:.3g}"
    if len(gaps) > 1:
        remark = f"at step {worst + 1}; {remark}"
    old, new = pairs[worst]
    return Finding(name, verdict, f"{old:.6g}", f"{new:.6g}", remark)


def _summary(signal: Signal | None) -> str:
    if signal is None:
        return "absent"
    return f"{signal.values[0]:.6g}" if len(signal.values) == 1 else f"{len(signal.values)} values"
