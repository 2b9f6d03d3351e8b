"""The rules that turn measurements into a verdict on a claim."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

REPRODUCED, EXCEEDED, NOT_REPRODUCED = "reproduced", "exceeded", "not reproduced"
SHORT, NOT_RUN = "short on a shortened schedule", "not run"
MIN_TOLERANCE, USUALLY = 1.0, 0.8
ONLY_BY_SPREAD = "only by its spread"
CONVERGED = ("converged", "assignments stable")

RULES = (
    "An accuracy is reproduced if the mean over seeds is within one point or two standard "
    "deviations of it, whichever is larger, and exceeded if the mean is higher still. Where only "
    "a wide spread earns the verdict, the evidence says so.",
    "A lower mean is short on a shortened schedule if the budget is not the paper's and most runs "
    "might still have gained. A run that failed, collapsed, converged or ended below its own start "
    "has no such excuse, and nor has a method without a network. Any other miss is not reproduced.",
    "A statement is reproduced if it holds in at least 80% of the trials, and a mathematical one "
    "if it holds in all. One that rests on a well-trained network has the excuse of its schedule "
    "at the quick budget.",
)


@dataclass(frozen=True)
class Claim:
    claim: str
    published: str
    measured: str = ""
    verdict: str = NOT_RUN
    evidence: str = ""


@dataclass(frozen=True)
class Outcome:
    """Of one fit. It has no scores if it failed."""

    scores: Mapping[str, Any]
    collapsed: bool = False
    stopped_because: str = ""
    neural: bool = True

    def beyond_excuse(self) -> str | None:
        """Why more steps cannot be expected to help."""
        if "acc" not in self.scores:
            return "failed"
        if self.collapsed:
            return "collapsed"
        if self.stopped_because in CONVERGED:
            return "converged"
        if self.scores["acc"] < self.scores.get("acc_start", 0):
            return "ended below the start"
        return None if self.neural else "had no schedule to shorten"


def spread(values: Sequence[float], digits: int = 2) -> str:
    deviation = f" ± {stdev(values):.{digits}f}" if len(values) > 1 else ""
    return f"{fmean(values):.{digits}f}{deviation}" if values else "-"


def judge_accuracy(
    claim: str, published: float, outcomes: Sequence[Outcome], budget: str, remark: str = ""
) -> Claim:
    """`published` is a percentage."""
    if not outcomes:
        return Claim(claim, f"{published:.2f}", evidence=remark)
    values = [100 * outcome.scores["acc"] for outcome in outcomes if "acc" in outcome.scores]
    reasons = Counter(filter(None, (outcome.beyond_excuse() for outcome in outcomes)))
    ends = [f"{count} of {len(outcomes)} {reason}" for reason, count in reasons.most_common()]
    if not values:
        return Claim(claim, f"{published:.2f}", "no score", NOT_REPRODUCED, _joined(*ends, remark))

    gap = fmean(values) - published
    tolerance = max(MIN_TOLERANCE, 2 * stdev(values) if len(values) > 1 else 0)
    excused = budget != "paper" and reasons.total() < len(outcomes) / 2
    notes = [f"{gap:+.2f} points against a tolerance of {tolerance:.2f}"]
    if abs(gap) <= tolerance:
        verdict = REPRODUCED
        if gap < -MIN_TOLERANCE:
            notes.append(f"{ONLY_BY_SPREAD}: the best seed has {max(values):.2f}")
    else:
        verdict = EXCEEDED if gap > 0 else SHORT if excused else NOT_REPRODUCED
    notes += ends if gap < -MIN_TOLERANCE or reasons["failed"] else []
    measured = f"{spread(values)} (n={len(values)})"
    return Claim(claim, f"{published:.2f}", measured, verdict, _joined(*notes, remark))


def judge_statement(
    claim: str,
    published: str,
    holds: Sequence[bool],
    *,
    measured: str = "",
    remark: str = "",
    needed: float = USUALLY,
    excused: bool = False,
) -> Claim:
    if not holds:
        return Claim(claim, published)
    count = f"holds in {sum(holds)} of {len(holds)}"
    verdict = REPRODUCED if sum(holds) / len(holds) >= needed else NOT_REPRODUCED
    if excused and verdict == NOT_REPRODUCED:
        verdict = SHORT
    return Claim(claim, published, measured or count, verdict, _joined(count, remark))


def tally(claims: Sequence[Claim]) -> str:
    counts = Counter(claim.verdict for claim in claims).most_common()
    text = f"{len(claims)} claims: {', '.join(f'{n} {verdict}' for verdict, n in counts)}."
    if weak := sum(ONLY_BY_SPREAD in claim.evidence for claim in claims):
        text += f" Of those reproduced, a wide spread alone earns the verdict for {weak}."
    return text


def _joined(*notes: str) -> str:
    return "; ".join(filter(None, notes))
