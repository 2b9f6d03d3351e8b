"""Compares a cell's runs with its baseline seed by seed. docs/gate.md gives the rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

import numpy as np
from scipy import stats

from wacbench.analysis.statistics import Estimate
from wacbench.gate.findings import Finding, Verdict
from wacbench.results.clusters import NOISE
from wacbench.results.record import Result
from wacbench.storage import Arrays, digest
from wacbench.yaml_files import Strict

# In points. A mean must move by more than the floor to count, and a fall of the target must not
# be missed.
FLOOR, TARGET = 1.5, 5.0
# Of each test, shared among the cells.
FALSE_ALARM_RATE = 0.001
# Of passing a fall of the target at one look.
MISS_RATE = 0.01
POWER = 0.9
# Fewer seeds can agree by luck, so they settle only that the runs are identical.
FIRST_LOOK = 16
SCORES = ("accuracy", "ari", "gain")


class Runs(Strict):
    """A cell's runs, in the order of their seeds. Scores are in points, and None if it failed."""

    accuracy: list[float | None]
    ari: list[float | None]
    # Over its own start, if it has one.
    gain: list[float | None] = []
    # 1 for a run with fewer than K clusters in use, or with one giant cluster.
    collapsed: list[int]
    # A digest of each run's clusters, whatever their numbers.
    predictions: list[int]

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        def points(score: str, less: str = "") -> list[float | None]:
            needed = {score, less} - {""}
            return [
                round(100 * (run[score] - run.get(less, 0)), 2) if needed <= run.keys() else None
                for run in (result.scores for result in results)
            ]

        gain = points("acc", less="acc_start")
        return cls(
            accuracy=points("acc"),
            ari=points("ari"),
            gain=gain if set(gain) != {None} else [],
            collapsed=[int(result.record.status == "collapsed") for result in results],
            predictions=[int(partition_digest(result.arrays)[:8], 16) for result in results],
        )

    @property
    def failed(self) -> list[int]:
        return [int(score is None) for score in self.accuracy]

    @property
    def summary(self) -> str:
        counts = f"{sum(self.failed)} failed and {sum(self.collapsed)} collapsed"
        means = f"accuracy {_mean(self.accuracy)} and ARI {_mean(self.ari)}"
        return f"{means} on {len(self)} seeds, of which {counts}"

    def __len__(self) -> int:
        return len(self.predictions)


@dataclass(frozen=True)
class Rule:
    n_cells: int = 1
    # Whether a rise fails too.
    either_way: bool = False

    @property
    def rate(self) -> float:
        """On one side."""
        return FALSE_ALARM_RATE / self.n_cells / (2 if self.either_way else 1)


def partition_digest(arrays: Arrays) -> str:
    """Equal for runs that group the rows alike, whichever numbers they give to the groups."""
    renumbered = {}
    for name, clusters in arrays.items():
        _, first_rows, groups = np.unique(clusters, return_index=True, return_inverse=True)
        renumbered[name] = np.where(clusters == NOISE, NOISE, first_rows[groups]).astype(np.int64)
    return digest(None, renumbered)


def looks(first: int, cap: int) -> list[int]:
    """The numbers of seeds after which the runs are compared."""
    doublings = [FIRST_LOOK * 2**power for power in range(cap.bit_length())]
    return sorted({min(first, cap), cap, *(n for n in doublings if first < n < cap)})


def judge_runs(cell: str, then: Runs, now: Runs, rule: Rule, is_last: bool) -> list[Finding]:
    """`now` has the first of the baseline's seeds."""
    n = len(now)
    if now.predictions == then.predictions[:n]:
        shown = _mean(now.accuracy)
        return [Finding(f"{cell}/predictions", Verdict.IDENTICAL, shown, shown, f"on {n} seeds")]
    enough = is_last or n >= FIRST_LOOK
    scores = [name for name in SCORES if getattr(then, name)]
    return [
        *(
            _score(f"{cell}/{s}", getattr(then, s)[:n], getattr(now, s), rule, enough)
            for s in scores
        ),
        _count(f"{cell}/failed runs", then.failed, now.failed, rule, is_last),
        _count(f"{cell}/collapsed runs", then.collapsed, now.collapsed, rule, is_last),
    ]


def is_settled(findings: Sequence[Finding]) -> bool:
    verdicts = {finding.verdict for finding in findings}
    return any(finding.fails for finding in findings) or Verdict.UNCLEAR not in verdicts


def _score(
    name: str, then: Sequence[float | None], now: Sequence[float | None], rule: Rule, enough: bool
) -> Finding:
    """A paired t-test, on the seeds that have the score on both sides."""
    pairs = [(a, b) for a, b in zip(then, now, strict=False) if a is not None and b is not None]
    rises = Estimate.of([b - a for a, b in pairs])
    if not rises or rises.n_seeds < 2 or not enough:
        # A class that no longer reports its start has lost its gain.
        verdict = Verdict.UNCLEAR if now else Verdict.WORSE
        return Finding(name, verdict, _mean(then), _mean(now), "too few runs to compare")
    rise, error, freedom = rises.mean, rises.error, rises.freedom
    beyond_chance = max(FLOOR, stats.t.isf(rule.rate, freedom) * error)
    remark = f"{rise:+.2f} on {len(pairs)} seeds"
    against = abs(rise) if rule.either_way else -rise
    if abs(rise) > beyond_chance and rule.either_way:
        verdict = Verdict.MOVED
    elif abs(rise) > beyond_chance:
        verdict = Verdict.WORSE if rise < 0 else Verdict.BETTER
    elif against + stats.t.isf(MISS_RATE, freedom) * error < TARGET:
        verdict = Verdict.HOLDS
    else:
        verdict = Verdict.UNCLEAR
        surely_caught = beyond_chance + stats.t.ppf(POWER, freedom) * error
        remark += f"; it could have missed a fall of up to {surely_caught:.1f} points"
    old, new = zip(*pairs, strict=True)
    return Finding(name, verdict, _mean(old), _mean(new), remark)


def _count(name: str, then: list[int], now: list[int], rule: Rule, is_last: bool) -> Finding:
    """Any such run is a regression if the baseline has none at all. Otherwise, a sign test."""
    pairs = list(zip(then, now, strict=False))
    new, gone = pairs.count((0, 1)), pairs.count((1, 0))
    # With few seeds no sign test can succeed, however plain the change.
    has_become_the_rule = is_last and all(now) and fmean(then) < 0.5
    is_beyond_chance = stats.binom.sf(new - 1, new + gone, 0.5) < rule.rate
    if new and (not any(then) or has_become_the_rule or is_beyond_chance):
        verdict = Verdict.WORSE
    else:
        verdict = Verdict.UNCLEAR if new > gone else Verdict.HOLDS
    return Finding(name, verdict, str(sum(then[: len(now)])), str(sum(now)), f"of {len(now)} seeds")


def _mean(scores: Sequence[float | None]) -> str:
    known = [score for score in scores if score is not None]
    return f"{fmean(known):.2f}" if known else "absent"
