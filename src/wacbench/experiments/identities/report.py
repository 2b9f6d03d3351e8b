"""The outlier example (Eq. 22 to 30), Eq. 40, scaling, and k-means as optimal transport."""

from statistics import fmean

from wacbench.analysis.verdicts import Claim, judge_statement
from wacbench.report.sections import Evidence, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result

PRINTED = {
    "unnormalised/good": ("Eq. 27", "9"),
    "unnormalised/bad": ("Eq. 28", "100"),
    "normalised/good": ("Eq. 29", "3.92"),
    "normalised/bad": ("Eq. 30", "0.0059"),
}
ROUNDING = 1e-6


def section(evidence: Evidence) -> Section:
    found = evidence.trials.of()
    ratios = [ratio for trial in found for ratio in trial.facts["rest_over_one"]]
    claims = [
        _preference(found, "Eq. 27 and 28: the unnormalised", "unnormalised", "bad", "good"),
        _preference(found, "Eq. 29 and 30: the normalised", "normalised", "good", "bad"),
        judge_statement(
            "Eq. 40: one-versus-rest is at most one-versus-one",
            "a ratio of at most 1",
            [ratio <= 1 + ROUNDING for ratio in ratios],
            measured=f"{min(ratios, default=0):.3f} to {max(ratios, default=0):.3f}",
            remark="k-means and random partitions, K from 2 to 6, by exact transport",
            mathematical=True,
        ),
        _identity(found, "Section 3.6: the exact objective scales with the data", "scale_error"),
        _identity(
            found,
            "Background, section 6.1.3: k-means' inertia is an optimal transport cost",
            "kmeans_error",
        ),
    ]
    outliers = Table(
        "The outlier example, by exact transport",
        ["Equation", "Objective", "Clustering", "Printed", "Computed"],
        [
            [equation, *name.split("/"), printed, f"{_mean(found, name):.4g}"]
            for name, (equation, printed) in PRINTED.items()
            if found
        ],
        ["The printed values come from rounded distances and proportions."],
    )
    return Section("Statements about the objective", claims, [outliers])


def _identity(found: list[Result], claim: str, fact: str) -> Claim:
    errors = [error for trial in found for error in trial.facts[fact]]
    return judge_statement(
        claim,
        "an equality",
        [error < ROUNDING for error in errors],
        # Not the error itself, which is rounding noise.
        remark=f"a relative error under {ROUNDING:g}",
        mathematical=True,
    )


def _mean(found: list[Result], fact: str) -> float:
    return fmean(trial.facts[fact] for trial in found) if found else 0


def _preference(found: list[Result], subject: str, objective: str, high: str, low: str) -> Claim:
    winner, loser = f"{objective}/{high}", f"{objective}/{low}"
    return judge_statement(
        f"{subject} objective prefers the {high} clustering of the outlier example",
        f"{PRINTED[winner][1]} > {PRINTED[loser][1]}",
        [trial.facts[winner] > trial.facts[loser] for trial in found],
        measured=f"{_mean(found, winner):.4g} against {_mean(found, loser):.4g}",
        mathematical=True,
    )
