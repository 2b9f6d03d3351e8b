"""The rules that turn measurements into a verdict on a claim."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from typing import Any, Self

from wacbench.analysis.statistics import MARGIN, MIN_SEEDS, Estimate
from wacbench.cards.published import Figure, points_of, scale_of
from wacbench.results.record import Record

REPRODUCED, EXCEEDED, NOT_REPRODUCED = "reproduced", "exceeded", "not reproduced"
SHORT, INCONCLUSIVE, NOT_RUN = "short on a shortened schedule", "inconclusive", "not run"
SMALLER, SIZE_UNCLEAR = "right sign, but smaller", "right sign, size unclear"
WORST_FIRST = (NOT_REPRODUCED, NOT_RUN, INCONCLUSIVE, SMALLER, SIZE_UNCLEAR, REPRODUCED, EXCEEDED)
USUALLY = 0.8
CONVERGED = ("converged", "assignments stable")

RULES = (
    "A figure is judged by the 95% confidence interval of the mean over seeds, against a margin "
    f"of {MARGIN:g} points. It is reproduced if the whole interval is above the published figure "
    "less the margin, and exceeded if it is above the figure plus the margin. It is a miss if the "
    "whole interval is below the figure less the margin. Anything else is inconclusive, and so is "
    f"a cell with under {MIN_SEEDS} scores, or a match beside failed runs. Where lower is better, "
    "above and below change places. For a score that needs no labels, a point is 0.01.",
    "Where the paper gives a standard deviation and a number of runs, the interval is Welch's, and "
    "covers its uncertainty too.",
    "Where the published figure is a best of several runs, ours stands beside it. If that one is "
    "within the margin, a low mean is inconclusive and not a miss.",
    "A miss is short on a shortened schedule if the budget is not the paper's and most runs "
    "might still have gained. A run that failed, collapsed, converged or ended below its own start "
    "has no such excuse, and nor has a method without a network. Any other miss is not reproduced.",
    "A gain, or a lead over another method, needs an interval above zero. Its published size is "
    "then judged like a figure: a gain that falls short has the right sign, but is smaller, and "
    "one that may fall short has an unclear size. It is not reproduced if its interval is below "
    "zero, or includes zero and falls short of the published size.",
)
RULES_FOR_STUDIES = (
    f"A statement is reproduced if it holds in at least {USUALLY:.0%} of {MIN_SEEDS} or more "
    "trials, and a mathematical one if it holds in all. One that rests on a well-trained network "
    "has the excuse of its schedule at the quick budget.",
    "Beside the runs that were asked for, only those with their card's settings count.",
)


@dataclass(frozen=True)
class Claim:
    claim: str
    published: str
    measured: str = ""
    verdict: str = NOT_RUN
    evidence: str = ""
    # What it was judged at and, for a paper's figures and claims, what it is about.
    budget: str = ""
    method: str = ""
    dataset: str = ""
    score: str = ""


@dataclass(frozen=True)
class Outcome:
    """Of one fit. It has no scores if it failed."""

    scores: Mapping[str, Any]
    collapsed: bool = False
    stopped_because: str = ""
    neural: bool = True

    @classmethod
    def of(cls, run: Record) -> Self:
        trains_in_steps = run.job.pretraining is not None or "stages" in run.fit
        stopped_because = run.fit.get("stopped_because", "")
        return cls(run.scores, run.status == "collapsed", stopped_because, trains_in_steps)

    def why_final(self) -> str | None:
        """Why more steps cannot be expected to help."""
        if not self.scores:
            return "failed"
        if self.collapsed:
            return "collapsed"
        if self.stopped_because in CONVERGED:
            return "converged"
        if self.scores.get("acc", 0) < self.scores.get("acc_start", 0):
            return "ended below the start"
        return None if self.neural else "had no schedule to shorten"


def spread(values: Sequence[float], digits: int = 2) -> str:
    deviation = f" ± {stdev(values):.{digits}f}" if len(values) > 1 else ""
    return f"{fmean(values):.{digits}f}{deviation}" if values else "-"


def judge_score(
    claim: str, figure: Figure, outcomes: Sequence[Outcome], budget: str, score: str = "acc"
) -> Claim:
    published, scale = figure.shown(score), scale_of(score)
    if not outcomes:
        return Claim(claim, published, evidence=figure.note)
    values = [scale * outcome.scores[score] for outcome in outcomes if score in outcome.scores]
    reasons = Counter(filter(None, (outcome.why_final() for outcome in outcomes)))
    ends = [f"{count} of {len(outcomes)} {reason}" for reason, count in reasons.most_common()]
    if not (ours := Estimate.of(values)):
        verdict = NOT_REPRODUCED if reasons["failed"] == len(outcomes) else INCONCLUSIVE
        return Claim(claim, published, "no score", verdict, _joined(*ends, figure.note))

    # In points, and above zero where ours is the better.
    points = points_of(score) / scale
    gap = replace(ours.minus(_uncertainty_of(figure)), n_seeds=ours.n_seeds)
    (low, high), best = gap.times(points).interval, max(values, key=lambda value: points * value)
    is_reached_once = figure.best_of > 1 and points * (best - figure.value) >= -MARGIN
    verdict = INCONCLUSIVE
    if low >= -MARGIN and not reasons["failed"]:
        verdict = EXCEEDED if low > MARGIN else REPRODUCED
    elif high < -MARGIN and not is_reached_once:
        undertrained = budget != "paper" and reasons.total() < len(outcomes) / 2
        verdict = SHORT if undertrained else NOT_REPRODUCED

    notes, digits = [f"gap {_described(gap.times(abs(points)))}"], 2 if scale == 100 else 3
    if figure.best_of > 1:
        notes.append(
            f"published as a best of {figure.best_of}, and our best of {len(outcomes)}, chosen "
            f"with labels, is {best:.{digits}f}"
        )
    notes += ends if points * gap.mean < -MARGIN or reasons["failed"] else []
    measured = f"{spread(values, digits)} (n={len(values)})"
    return Claim(claim, published, measured, verdict, _joined(*notes, figure.note))


def judge_gain(claim: str, size: float | None, gain: Estimate | None, remark: str = "") -> Claim:
    """Both are in points. `size` is the published one, if there is one."""
    published = "in words" if size is None else f"{size:+.2f} points"
    if not gain:
        return Claim(claim, published, evidence=remark)
    low, high = gain.interval
    falls_short = size is not None and high < size - MARGIN
    if low <= 0 or gain.failed:
        verdict = NOT_REPRODUCED if high <= 0 or falls_short else INCONCLUSIVE
    elif size is None:
        verdict = REPRODUCED
    elif low >= size - MARGIN:
        verdict = EXCEEDED if low > size + MARGIN else REPRODUCED
    else:
        verdict = SMALLER if falls_short else SIZE_UNCLEAR
    notes = [f"mean {_described(gain)}"]
    if gain.values:
        notes.append(f"above zero in {sum(v > 0 for v in gain.values)} of {len(gain.values)}")
    if gain.failed:
        notes.append(f"{gain.failed} more failed")
    measured = f"{spread(gain.values or [gain.mean])} points"
    return Claim(claim, published, measured, verdict, _joined(*notes, remark))


def judge_statement(
    claim: str,
    published: str,
    holds: Sequence[bool],
    *,
    measured: str = "",
    remark: str = "",
    mathematical: bool = False,
    undertrained: bool = False,
    n_trials: int | None = None,
) -> Claim:
    """`n_trials` is for a statement about the mean of several."""
    if not holds:
        return Claim(claim, published)
    count = f"holds in {sum(holds)} of {len(holds)}"
    if not mathematical and (n_trials or len(holds)) < MIN_SEEDS:
        verdict = INCONCLUSIVE
    elif fmean(holds) >= (1 if mathematical else USUALLY):
        verdict = REPRODUCED
    else:
        verdict = SHORT if undertrained else NOT_REPRODUCED
    return Claim(claim, published, measured or count, verdict, _joined(count, remark))


def tally(claims: Sequence[Claim]) -> str:
    counts = Counter(claim.verdict for claim in claims).most_common()
    return f"{len(claims)} claims: {', '.join(f'{n} {verdict}' for verdict, n in counts)}."


def _uncertainty_of(figure: Figure) -> Estimate:
    """Without a spread over a known number of runs, it is taken as exact."""
    runs = figure.runs or 1
    error = figure.sd / runs**0.5 if figure.sd and runs > 1 and figure.best_of == 1 else 0
    return Estimate(figure.value, error, runs - 1, runs)


def _described(gap: Estimate) -> str:
    if gap.n_seeds < MIN_SEEDS:
        return f"{gap.mean:+.2f} points, from too few seeds"
    return "{:+.2f} points, interval {:+.2f} to {:+.2f}".format(gap.mean, *gap.interval)


def _joined(*notes: str) -> str:
    return "; ".join(filter(None, notes))
