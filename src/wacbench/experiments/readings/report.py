"""DiWaC's best chance: three of the sweep's best readings, on seeds that played no part in it."""

from statistics import fmean

from wacbench.analysis.statistics import Estimate
from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import Claim, judge_gain, judge_score
from wacbench.cards.experiments import experiment_card
from wacbench.cards.published import Figure
from wacbench.experiments.shared.reporting import (
    outcomes,
    percent,
    published_accuracy,
    title_of,
)
from wacbench.report.sections import Evidence, Section


def section(evidence: Evidence) -> Section:
    trials, claims = evidence.trials, []
    for dataset in ("mnist", "hhar"):
        claims += _claims(trials, dataset, evidence.budget)
    return Section("DiWaC's best chance", claims)


def _claims(trials: Trials, dataset: str, budget: str) -> list[Claim]:
    diwac, start = (published_accuracy(name, dataset) or 0 for name in ("diwac", "ae-gmm"))
    cases = {case: trials.of(dataset, case) for case in experiment_card("readings").cases}
    means = {case: fmean(t.scores["acc"] for t in found) for case, found in cases.items() if found}
    best = max(means, key=means.__getitem__, default="")
    gains = [
        judge_gain(
            f"Section 4.4: DiWaC improves on its start on {title_of(dataset)}, read as {case}",
            diwac - start,
            Estimate.of([100 * (t.scores["acc"] - t.scores["acc_start"]) for t in found]),
            f"from {percent(found, 'acc_start')} to {percent(found, 'acc')}",
        )
        for case, found in cases.items()
    ]
    claim = f"Table 1: DiWaC on {title_of(dataset)}, under its best reading"
    remark = best and f"{best}, chosen with labels"
    figure = Figure(value=diwac, note=remark)
    return [*gains, judge_score(claim, figure, outcomes(trials, dataset, best), budget)]
