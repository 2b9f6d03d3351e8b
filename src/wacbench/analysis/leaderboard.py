"""Ranks methods over many data sets. docs/leaderboard.md has the rules."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

import pandas as pd
from scipy import stats

from wacbench.analysis.cells import Cells
from wacbench.analysis.statistics import holm
from wacbench.datasets.card import DatasetCard

SCORES = ("acc", "nmi", "ari")
# The least that each can be, which is what a run without a score gets.
WORST = {"acc": 0.0, "nmi": 0.0, "ari": -0.5}
OVERALL = "all"
MIN_FOR_TESTS = 3


@dataclass(frozen=True)
class Ranking:
    """Of the methods that have a cell on every data set of one track and scope."""

    track: str
    scope: str
    # Methods down, data sets across.
    accuracy: pd.DataFrame
    # A row for each method, the best first.
    summary: pd.DataFrame
    unranked: list[str]

    @property
    def places(self) -> "pd.Series[int]":
        """By mean rank. Ties share the better place."""
        return self.summary["mean_rank"].round(9).rank(method="min").astype(int)

    @property
    def can_be_tested(self) -> bool:
        return bool(min(self.accuracy.shape) >= MIN_FOR_TESTS and self.accuracy.nunique().max() > 1)

    def friedman_p(self) -> float:
        return float(stats.friedmanchisquare(*self.accuracy.to_numpy()).pvalue)

    def wilcoxon_p(self) -> pd.DataFrame:
        """For every pair, with Holm's correction."""
        methods = list(self.summary.index)
        pairs, table = list(combinations(methods, 2)), pd.DataFrame(1.0, methods, methods)
        gaps = [(self.accuracy.loc[a] - self.accuracy.loc[b]).round(12) for a, b in pairs]
        with warnings.catch_warnings():
            # Ties are ordinary here: several methods solve the same data set.
            warnings.simplefilter("ignore")
            p_values = [_signed_rank_p(gap[gap != 0]) if gap.any() else 1.0 for gap in gaps]
        for (a, b), p in zip(pairs, holm(p_values), strict=True):
            table.loc[a, b] = table.loc[b, a] = p
        return table


def rankings(cells: Cells) -> Iterator[Ranking]:
    """Raw and pretrained features never share one. Each track's overall ranking comes first."""
    datasets = {
        name: card
        for name, card in cells.datasets_with(labels=True).items()
        if any(cells.runs(name, method) for method in cells.methods)
    }
    for track, members in _grouped(datasets, _track).items():
        scopes = {OVERALL: members} | _grouped(members, lambda card: card.tier)
        scopes |= _grouped(members, lambda card: card.category or "other")
        yield from (_ranking(cells, track, scope, found) for scope, found in scopes.items())


def where_rivals_have_run(cells: Cells, rivals: Sequence[str], seeds: int) -> Cells:
    """Of the reference's methods, those that have run on most data sets decide which sets count.

    A method that joins has no say, so it cannot drop a set on which it does badly.
    """
    planned = {**cells.planned, **dict.fromkeys(product(cells.datasets, rivals), seeds)}
    kept: dict[str, DatasetCard] = {}
    for track in _grouped(dict(cells.datasets), _track).values():
        done = {m: {d for d in track if len(cells.runs(d, m)) >= seeds} for m in rivals}
        started = set().union(*done.values())
        established = [sets for sets in done.values() if len(sets) > len(started) / 2]
        kept |= {name: card for name, card in track.items() if all(name in s for s in established)}
    return Cells(cells.records, cells.budget, kept, cells.methods, planned)


def _track(card: DatasetCard) -> str:
    return "pretrained" if card.encoder else "raw"


def _grouped(
    datasets: dict[str, DatasetCard], key: Callable[[DatasetCard], str]
) -> dict[str, dict[str, DatasetCard]]:
    groups: dict[str, dict[str, DatasetCard]] = {}
    for name, card in datasets.items():
        groups.setdefault(key(card), {})[name] = card
    return groups


def _ranking(cells: Cells, track: str, scope: str, datasets: dict[str, DatasetCard]) -> Ranking:
    def has_cell(dataset: str, method: str) -> bool:
        runs = cells.runs(dataset, method)
        complete = bool(runs) and len(runs) >= cells.planned.get((dataset, method), 0)
        return complete or not cells.methods[method].can_afford(datasets[dataset])

    def mean(dataset: str, method: str, score: str) -> float:
        values = [run.scores.get(score, WORST[score]) for run in cells.runs(dataset, method)]
        return fmean(values or [WORST[score]])

    methods = [m for m in cells.methods if all(has_cell(dataset, m) for dataset in datasets)]
    means = {
        score: pd.DataFrame({d: [mean(d, m, score) for m in methods] for d in datasets}, methods)
        for score in SCORES
    }
    accuracy = means["acc"]
    runs = {m: [run for dataset in datasets for run in cells.runs(dataset, m)] for m in methods}
    timed = {m: [r.cpu_seconds for r in runs[m] if r.source != "elsewhere"] for m in methods}
    summary = pd.DataFrame(
        {
            "mean_rank": accuracy.round(12).rank(ascending=False).mean(axis=1),
            **{score: table.mean(axis=1) for score, table in means.items()},
            "worst_shortfall": (accuracy.max() - accuracy).max(axis=1),
            "cpu_seconds": pd.Series({m: fmean(t) for m, t in timed.items() if t}, dtype=float),
            "failed": pd.Series({m: sum(r.status == "failed" for r in runs[m]) for m in methods}),
        },
        index=methods,
    ).sort_values(["mean_rank", "acc"], ascending=[True, False])
    unranked = [method for method in cells.methods if method not in methods]
    return Ranking(track, scope, accuracy.loc[summary.index], summary, unranked)


def _signed_rank_p(gaps: "pd.Series[float]") -> float:
    # With tied gaps SciPy would go through every permutation, which takes seconds for each pair.
    return float(stats.wilcoxon(gaps, method="exact").pvalue)
