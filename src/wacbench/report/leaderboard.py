"""leaderboard.md, leaderboard.csv and leaderboard.html."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import OVERALL, Ranking, rankings
from wacbench.analysis.statistics import ALPHA
from wacbench.report.leaderboard_plots import plots
from wacbench.report.markup import in_markdown, markdown
from wacbench.report.page import templates
from wacbench.report.pictures import save
from wacbench.report.spreadsheets import as_csv, rounded
from wacbench.report.tables import Table
from wacbench.storage import write_text

RULES = (
    "A data set's score is the mean over seeds. A failed run scores as low as can be, and so does "
    "a data set that is too large for a method. Ranks are by accuracy; 1 is best, and ties share "
    "theirs. A method is ranked only where it has a cell on every data set. The shortfall is from "
    "the best method on a data set. NMI is over the joint entropy. Time is processor seconds for "
    "a run, on whichever machine made it."
)
COLUMNS = ("mean_rank", "acc", "nmi", "ari", "worst_shortfall", "cpu_seconds", "failed")


def write_leaderboard(folder: Path, cells: Cells) -> list[Table]:
    """Returns each track's overall table."""
    found, sections = list(rankings(cells)), []
    blocks = ["# Leaderboard", RULES]
    for old in folder.glob("figures/leaderboard-*.png"):
        old.unlink()
    for ranking in found:
        table, pictures = ranking_table(ranking, cells), []
        blocks.append(markdown([table]).rstrip())
        for name, caption, figure in plots(ranking, cells) if ranking.scope == OVERALL else ():
            path = folder / f"figures/leaderboard-{ranking.track}-{name}.png"
            blocks.append(f"![{name}](figures/{path.name})\n\n{in_markdown(caption)}")
            pictures.append((caption, save(figure, path)))
        sections.append((table, pictures))
    header = ["method", "track", "scope", "datasets", "place", *COLUMNS]
    write_text(folder / "leaderboard.csv", as_csv(header, (r for one in found for r in _rows(one))))
    write_text(folder / "leaderboard.md", "\n\n".join(blocks) + "\n")
    page = templates().get_template("leaderboard.html").render(rules=RULES, sections=sections)
    write_text(folder / "leaderboard.html", page)
    return [table for (table, _), one in zip(sections, found, strict=True) if one.scope == OVERALL]


def ranking_table(ranking: Ranking, cells: Cells) -> Table:
    rows = [
        [
            *(str(place), cells.methods[str(method)].title, f"{row.mean_rank:.2f}"),
            *(f"{100 * row[name]:.1f}" for name in ("acc", "nmi", "ari", "worst_shortfall")),
            "-" if math.isnan(row.cpu_seconds) else f"{row.cpu_seconds:.1f}",
            f"{row.failed:.0f}",
        ]
        for place, (method, row) in zip(ranking.places, ranking.summary.iterrows(), strict=True)
    ]
    notes = list(_tests(ranking, cells)) if ranking.scope == OVERALL else []
    if names := [cells.methods[method].title for method in ranking.unranked]:
        notes.append(f"Not ranked, for want of a cell on some data set: {', '.join(names)}.")
    header = [
        "Place",
        "Method",
        "Mean rank",
        "ACC, %",
        "NMI (joint), %",
        "ARI, %",
        "Worst shortfall",
    ]
    caption = f"{ranking.track.capitalize()} features, {ranking.scope}"
    count = ranking.accuracy.shape[1]
    caption += f" ({count} data set{'s' * (count > 1)})"
    return Table(caption, [*header, "Seconds", "Failed runs"], rows, notes)


def standing_table(ranked: Sequence[Ranking], cells: Cells, method: str) -> Table:
    """One method in each group of data sets, beside the most accurate of the others."""
    header = [
        "Data sets",
        "Place",
        "Mean rank",
        "ACC, %",
        "Best other",
        "Lead",
        "Worst shortfall",
    ]
    table = Table("", header, [])
    for one in ranked:
        if method in one.unranked or len(one.summary) < 2:
            continue
        own, others = one.summary.loc[method], one.summary["acc"].drop(method)
        shortfalls = one.accuracy.max() - one.accuracy.loc[method]
        worst = cells.datasets[str(shortfalls.idxmax())].title
        table.rows.append(
            [
                f"{one.track.capitalize()} features, {one.scope} ({len(shortfalls)})",
                f"{one.places[method]} of {len(one.summary)}",
                f"{own.mean_rank:.2f}",
                f"{100 * own.acc:.1f}",
                cells.methods[str(others.idxmax())].title,
                f"{100 * (own.acc - others.max()):+.1f}",
                f"{100 * shortfalls.max():.1f}, on {worst}" if shortfalls.any() else "None",
            ]
        )
    return table


def _tests(ranking: Ranking, cells: Cells) -> Iterator[str]:
    if ranking.can_be_tested:
        first, *others = ranking.summary.index
        p_values = ranking.wilcoxon_p()[first]
        close = [cells.methods[method].title for method in others if p_values[method] > ALPHA]
        yield (
            f"Friedman's test of equal ranks: p = {ranking.friedman_p():.2g}. Wilcoxon's tests, "
            f"with Holm's correction over all pairs, cannot tell {cells.methods[first].title} "
            f"from: {', '.join(close) or 'none'}."
        )


def _rows(ranking: Ranking) -> Iterator[list[object]]:
    scope = [ranking.track, ranking.scope, ranking.accuracy.shape[1]]
    for place, (method, row) in zip(ranking.places, ranking.summary.iterrows(), strict=True):
        values = [None if math.isnan(row[name]) else rounded(row[name]) for name in COLUMNS[:-1]]
        yield [method, *scope, place, *values, int(row.failed)]
    yield from ([method, *scope, *[None] * (1 + len(COLUMNS))] for method in ranking.unranked)
