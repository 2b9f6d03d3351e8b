"""Whether a trained DiWaC ignores the data's scale (section 3.6)."""

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import Claim, judge_statement, spread
from wacbench.experiments.shared.reporting import (
    percent,
    title_of,
)
from wacbench.metrics import accuracy
from wacbench.report.sections import Evidence, Section
from wacbench.report.tables import Table

AGREEMENT_MARGIN = 0.05
UNSCALED, CONTROL = "1", "1.001"


def section(evidence: Evidence) -> Section:
    scaled = evidence.trials
    scales = Table(
        "DiWaC on rescaled data, %",
        ["Data set", "Scale", "Seeds", "ACC", "Rows clustered as at scale 1"],
        [
            [
                *(title_of(dataset), case, str(len(trials)), percent(trials, "acc")),
                spread([100 * share for share in _agreement(scaled, dataset, case).values()]),
            ]
            for (dataset, case), trials in scaled.cells.items()
        ],
        ["1.001 is the control: it shows how far a run moves under a change that is hardly one."],
    )
    return Section("DiWaC on rescaled data", [_trained_invariance(scaled)], [scales])


def _agreement(scaled: Trials, dataset: str, case: str) -> dict[int, float]:
    unscaled = {trial.job.seed: trial.arrays["clusters"] for trial in scaled.of(dataset, UNSCALED)}
    return {
        trial.job.seed: accuracy(unscaled[trial.job.seed], trial.arrays["clusters"])
        for trial in scaled.of(dataset, case)
        if trial.job.seed in unscaled
    }


def _trained_invariance(scaled: Trials) -> Claim:
    pairs = [
        (share, _agreement(scaled, dataset, CONTROL).get(seed, 1))
        for dataset, case in list(scaled.cells)
        if case not in (UNSCALED, CONTROL)
        for seed, share in _agreement(scaled, dataset, case).items()
    ]
    return judge_statement(
        "Section 3.6: a trained DiWaC's clusters do not depend on the data's scale",
        "in words",
        [share >= control - AGREEMENT_MARGIN for share, control in pairs],
        measured=f"{spread([100 * share for share, _ in pairs])}% of rows agree",
        remark=f"agreement with the unscaled run is within {100 * AGREEMENT_MARGIN:.0f} points of "
        "the control's; pretraining is rescaled too, and the rates stay as they are",
    )
