"""Ranks methods over many data sets. docs/leaderboard.md has the rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from statistics import fmean

import pandas as pd
from scipy import stats

from wacbench.analysis.cells import Cells
from wacbench.analysis.entries import Entry, entries_of
from wacbench.analysis.ranks import Match, matches, mean_rank_interval, ranks_in_field
from wacbench.datasets.card import DatasetCard

SCORES = ("ari", "acc", "nmi_arithmetic", "nmi")
OVERALL = "all"
MIN_FOR_FRIEDMAN = 3
Datasets = dict[str, DatasetCard]


@dataclass(frozen=True)
class Ranking:
    """Of the methods that have a cell on every data set of one track and scope."""

    track: str
    # Each is OVERALL where the data sets are not narrowed by it.
    tier: str
    kind: str
    # The test tier's or, in a track without one, that of all its data sets.
    is_headline: bool
    # Methods down, the best first, and data sets across.
    ari: pd.DataFrame
    summary: pd.DataFrame
    entries: dict[str, Entry]
    # The methods that ranks are counted among, the best first.
    field: list[str]
    unranked: list[str]

    @property
    def scope(self) -> str:
        return " ".join(name for name in (self.tier, self.kind) if name != OVERALL) or OVERALL

    @property
    def places(self) -> "pd.Series[int]":
        """By mean rank. Ties share the better place, and a further variant has none."""
        placed = [method for method in self.summary.index if self.entries[method].is_first]
        return self.summary.loc[placed, "mean_rank"].round(9).rank(method="min").astype(int)

    def friedman_p(self) -> float | None:
        """Of equal ranks in the field."""
        scores = self.ari.loc[self.field]
        if min(scores.shape) < MIN_FOR_FRIEDMAN or scores.nunique().max() == 1:
            return None
        return float(stats.friedmanchisquare(*scores.to_numpy()).pvalue)

    @cached_property
    def field_matches(self) -> list[Match]:
        """All pairs, since the data has chosen which method leads. The better rank is first."""
        return matches(self.ari, list(combinations(self.field, 2)))

    def matches_of(self, methods: Sequence[str]) -> list[Match]:
        """Against each rival. One correction covers them all, so that more variants cost power."""
        ranked = [method for method in self.summary.index if method in methods]
        pairs = [(own, rival) for own, rival in product(ranked, self.field) if own != rival]
        return matches(self.ari, pairs)


def rankings(cells: Cells) -> Iterator[Ranking]:
    """Raw and pretrained features never share one. Each track's headline comes first."""
    datasets = {
        name: card
        for name, card in cells.datasets_with(labels=True).items()
        if any(cells.runs(name, method) for method in cells.methods)
    }
    for track, members in _grouped(datasets, _track).items():
        for number, (tier, kind, found) in enumerate(_scopes(members)):
            yield _ranking(cells, (track, tier, kind), found, is_headline=number == 0)


def where_rivals_have_run(cells: Cells, rivals: Sequence[str], seeds: int) -> Cells:
    """Keeps the data sets on which most of the reference's methods of that track have run.

    A method that joins has no say, so it cannot drop a set on which it does badly.
    """
    planned = {**cells.planned, **dict.fromkeys(product(cells.datasets, rivals), seeds)}
    kept: Datasets = {}
    for track in _grouped(dict(cells.datasets), _track).values():
        done = {d: {m for m in rivals if len(cells.runs(d, m)) >= seeds} for d in track}
        in_track = set().union(*done.values())
        for name, card in track.items():
            if not in_track or len(done[name]) > len(in_track) / 2:
                kept[name] = card
    return Cells(cells.records, cells.budget, kept, cells.methods, planned)


def _track(card: DatasetCard) -> str:
    return "pretrained" if card.encoder else "raw"


def _category(card: DatasetCard) -> str:
    return card.category or "other"


def _scopes(datasets: Datasets) -> Iterator[tuple[str, str, Datasets]]:
    """The test tier, the development tier and both, each whole and then by kind of data."""
    tiers = _grouped(datasets, lambda card: card.tier)
    names = ["test", "development", OVERALL] if len(tiers) > 1 else [OVERALL]
    if list(tiers) == ["test"]:
        names = ["test"]
    for tier in names:
        members = tiers.get(tier, datasets)
        yield tier, OVERALL, members
        yield from ((tier, kind, found) for kind, found in _grouped(members, _category).items())


def _grouped(datasets: Datasets, key: Callable[[DatasetCard], str]) -> dict[str, Datasets]:
    groups: dict[str, Datasets] = {}
    for name, card in datasets.items():
        groups.setdefault(key(card), {})[name] = card
    return groups


def _ranking(
    cells: Cells, scope: tuple[str, str, str], datasets: Datasets, is_headline: bool
) -> Ranking:
    def has_cell(dataset: str, method: str) -> bool:
        too_large = not cells.methods[method].can_afford(datasets[dataset])
        return too_large or cells.is_complete(dataset, method)

    def means_of(score: str) -> pd.DataFrame:
        columns = {d: [cells.mean_or_worst(d, m, score) for m in methods] for d in datasets}
        return pd.DataFrame(columns, methods, dtype=float)

    methods = [m for m in cells.methods if all(has_cell(dataset, m) for dataset in datasets)]
    means, entries = {s: means_of(s) for s in SCORES}, entries_of(cells, methods, list(datasets))
    field, ari = _field(cells, entries), means["ari"]
    ranks = ranks_in_field(ari, field)
    low, high = mean_rank_interval(ranks)
    runs = {m: [run for dataset in datasets for run in cells.runs(dataset, m)] for m in methods}
    timed = {m: [r.cpu_seconds for r in runs[m] if r.source != "elsewhere"] for m in methods}
    summary = pd.DataFrame(
        {
            "mean_rank": ranks.mean(axis=1),
            "rank_low": low,
            "rank_high": high,
            **{score: table.mean(axis=1) for score, table in means.items()},
            "worst_shortfall": (ari.loc[field].max() - ari).max(axis=1).clip(lower=0),
            "cpu_seconds": pd.Series({m: fmean(t) for m, t in timed.items() if t}, dtype=float),
            "failed": pd.Series({m: sum(r.status == "failed" for r in runs[m]) for m in methods}),
        },
        index=methods,
    ).sort_values(["mean_rank", "ari"], ascending=[True, False])
    field = [method for method in summary.index if method in field]
    unranked = [method for method in cells.methods if method not in methods]
    ari = ari.loc[summary.index]
    return Ranking(*scope, is_headline, ari, summary, entries, field, unranked)


def _field(cells: Cells, entries: dict[str, Entry]) -> list[str]:
    """The bundled methods, where the reference supplies them. Else all but further variants."""
    bundled = [method for method, entry in entries.items() if not entry.is_own]
    if bundled and any(record.source == "reference" for record in cells.records):
        return bundled
    return [method for method, entry in entries.items() if entry.is_first] or list(entries)
