"""A ranking as tables: the places, one method against each rival, and one method's standing."""

import math
from collections.abc import Collection, Iterator, Sequence

from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import OVERALL, Ranking
from wacbench.analysis.ranks import fewest_datasets
from wacbench.analysis.statistics import ALPHA
from wacbench.report.tables import Table

HEADER = [
    *("Place", "Method", "Mean rank", "95% interval", "ARI, %", "ACC, %", "NMI, %"),
    *("Worst shortfall", "Seconds"),
]
OUTSIDE_THE_FIELD = (
    "A method that joins, and a further variant, changes no other rank. On each data set it gets "
    "the rank halfway between the two that it falls between, and 0.5 if it beats them all."
)


def ranking_table(ranking: Ranking, cells: Cells, highlighted: Collection[str] = ()) -> Table:
    table, places = (
        Table(_caption(ranking), [*HEADER], [], label=ranking.track, keys=2),
        ranking.places,
    )
    for method, row in ranking.summary.iterrows():
        if method in highlighted:
            table.bold.add((len(table.rows), HEADER.index("Method")))
        points = (row[name] for name in ("ari", "acc", "nmi_arithmetic", "worst_shortfall"))
        table.rows.append(
            [
                str(places.get(method, "-")),
                ranking.entries[str(method)].marked_title,
                f"{row.mean_rank:.2f}",
                f"{row.rank_low:.1f} to {row.rank_high:.1f}" if ranking.ari.shape[1] > 1 else "-",
                *(f"{100 * value:.1f}" for value in points),
                "-" if math.isnan(row.cpu_seconds) else f"{row.cpu_seconds:.1f}",
            ]
        )
    if ranking.summary["failed"].any():
        table.header.append("Failed runs")
        for texts, failed in zip(table.rows, ranking.summary["failed"], strict=True):
            texts.append(f"{failed:.0f}")
    if ranking.is_headline:
        table.notes.extend(_notes_on_a_headline(ranking))
    if names := [cells.methods[method].title for method in ranking.unranked]:
        table.notes.append(f"Not ranked, for want of a cell on some data set: {', '.join(names)}.")
    return table


def match_tables(ranking: Ranking, methods: Sequence[str]) -> Iterator[Table]:
    """For each of these methods that has a place: how it does against each rival."""
    tested, n_datasets = ranking.matches_of(methods), ranking.ari.shape[1]
    header = ["Rival", "Wins", "Ties", "Losses", "Mean gap in ARI", "p", "The test says"]
    for method in (method for method in ranking.places.index if method in methods):
        title = ranking.entries[method].marked_title
        caption = f"{title} against each rival. {_caption(ranking)}"
        table = Table(caption, header, [], label=f"{ranking.track}:rivals")
        for match in (match for match in tested if match.first == method):
            verdict = "better" if match.is_ahead else "worse"
            table.rows.append(
                [
                    ranking.entries[match.second].marked_title,
                    *map(str, (match.wins, match.ties, match.losses)),
                    f"{100 * match.mean_gap:+.1f}",
                    f"{match.p_holm:.2g}",
                    verdict if match.p_holm <= ALPHA else "cannot tell",
                ]
            )
        if table.rows:
            note = f"p is of Wilcoxon's test, with Holm's correction over {len(tested)} pairs."
            table.notes.append(too_few_datasets(n_datasets, len(tested)) or note)
            yield table


def too_few_datasets(n_datasets: int, n_pairs: int) -> str | None:
    if n_datasets >= (needed := fewest_datasets(n_pairs)):
        return None
    return (
        f"Too few data sets for any test to reject, whatever the scores: there are {n_datasets}, "
        f"and Wilcoxon's test with Holm's correction over {n_pairs} pairs needs {needed}."
    )


def standing_table(ranked: Sequence[Ranking], cells: Cells, method: str, baseline: str) -> Table:
    """One method in each group of data sets: beside the one with the highest ARI of the others, and
    on the set on which it is furthest behind the baseline."""
    behind = f"Furthest behind {cells.methods[baseline].title}"
    table = Table(
        "", ["Data sets", "Place", "Mean rank", "ARI, %", "Best other", "Lead", behind], []
    )
    for one in ranked:
        if {method, baseline} & set(one.unranked):
            continue
        own, others = one.summary.loc[method], one.summary["ari"].drop(method)
        shortfalls = one.ari.loc[baseline] - one.ari.loc[method]
        worst = cells.datasets[str(shortfalls.idxmax())].title
        table.rows.append(
            [
                f"{one.track.capitalize()} features, {one.scope} ({len(shortfalls)})",
                f"{one.places[method]} of {len(one.places)}",
                f"{own.mean_rank:.2f}",
                f"{100 * own.ari:.1f}",
                one.entries[str(others.idxmax())].marked_title,
                f"{100 * (own.ari - others.max()):+.1f}",
                f"{100 * shortfalls.max():.1f}, on {worst}" if shortfalls.max() > 0 else "Nowhere",
            ]
        )
    return table


def _caption(ranking: Ranking) -> str:
    count = ranking.ari.shape[1]
    scope = {"test": "test tier", "development": "development tier"}.get(ranking.scope)
    datasets = "1 data set" if count == 1 else f"{count} data sets"
    return f"{ranking.track.capitalize()} features, {scope or ranking.scope} ({datasets})"


def _notes_on_a_headline(ranking: Ranking) -> Iterator[str]:
    if ranking.scope == OVERALL:
        yield "No data set here is of the test tier, so settings may have been fitted to them."
    if len(ranking.field) < len(ranking.summary):
        yield OUTSIDE_THE_FIELD
    if (p := ranking.friedman_p()) is not None:
        yield f"Friedman's test of equal ranks: p = {p:.2g}."
    if not (tested := ranking.field_matches):
        return
    leader, titles = ranking.field[0], {m: entry.title for m, entry in ranking.entries.items()}
    close = [titles[m.second] for m in tested if m.first == leader and m.p_holm > ALPHA]
    yield too_few_datasets(ranking.ari.shape[1], len(tested)) or (
        f"Wilcoxon's tests, with Holm's correction over all pairs, cannot tell {titles[leader]} "
        f"from: {', '.join(close) or 'none'}."
    )
