"""The leaderboard's three figures."""

from collections.abc import Collection, Iterator

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter
from matplotlib.transforms import Bbox

from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import Ranking
from wacbench.analysis.ranks import groups_not_told_apart
from wacbench.report.pictures import COLOURS, as_text, panels

# Wide enough to keep a name on one line, since the rows are close.
NAME_WIDTH = 200
# Where a dot's name may stand, best first: its offset in points, and its alignment.
BESIDE = [
    ((5, 0), "left", "center"),
    ((-5, 0), "right", "center"),
    ((0, 5), "center", "bottom"),
    ((0, -5), "center", "top"),
]


def plots(
    ranking: Ranking, cells: Cells, highlighted: Collection[str] = ()
) -> Iterator[tuple[str, str, Figure]]:
    """Those of a headline, each with its name and caption."""
    if not (ranking.is_headline and len(ranking.places)):
        return
    shown = ranking.summary.loc[ranking.places.index]
    titles = {m: as_text(ranking.entries[m].marked_title, NAME_WIDTH) for m in shown.index}
    colours = {method: COLOURS[int(method in highlighted)] for method in titles}
    if min(len(titles), ranking.ari.shape[1]) > 1:
        caption = (
            "Mean ranks, with their 95% intervals. Two methods have a square in the same column "
            "just if Wilcoxon's tests cannot tell them apart. One that joins has its own tests."
        )
        yield "ranks", caption, _ranks(ranking, titles, colours)
    caption = "Mean ARI in percent. The colour is the shortfall from the best in a column."
    yield "heat-map", caption, _heat_map(ranking, cells, titles)
    yield "time", "Mean ARI against mean processor time.", _time(shown, titles, colours)


def _ranks(ranking: Ranking, titles: dict[str, str], colours: dict[str, str]) -> Figure:
    """In place of a critical-difference diagram, whose bars would pass over methods that differ."""
    groups = groups_not_told_apart(ranking.field, ranking.field_matches)
    figure = Figure(figsize=(8 + 0.2 * len(groups), 1.2 + 0.26 * len(titles)), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=[5, 1 + 0.2 * len(groups)])
    rows = {method: number for number, method in enumerate(titles)}
    for method, row in rows.items():
        found = ranking.summary.loc[method]
        left.plot([found.rank_low, found.rank_high], [row, row], color=colours[method])
        left.plot(found.mean_rank, row, "o", color=colours[method])
    left.set_yticks(list(rows.values()), list(titles.values()))
    left.set(xlabel="Mean rank by ARI", ylim=(len(rows) - 0.5, -0.5))
    for column, group in enumerate(groups):
        right.plot([column] * len(group), [rows[method] for method in group], "s", color="0.25")
    right.set(xlabel="Not told apart", xticks=[], xlim=(-1, len(groups)))
    right.tick_params(left=False)
    for axes in (left, right):
        axes.grid(axis="y", color="0.9")
    return figure


def _heat_map(ranking: Ranking, cells: Cells, titles: dict[str, str]) -> Figure:
    ari = 100 * ranking.ari.loc[list(titles)]
    n_methods, n_datasets = ari.shape
    figure, ((axes,),) = panels(1, 1, 4 + 0.4 * n_datasets, 1.8 + 0.3 * n_methods)
    shortfall = (ari.max() - ari).to_numpy()
    image = axes.imshow(shortfall, cmap="Blues_r", vmin=0, vmax=40, aspect="auto")
    for row in range(n_methods):
        for column in range(n_datasets):
            colour = "white" if shortfall[row, column] < 15 else "black"
            text = str(round(ari.iloc[row, column]))
            axes.text(column, row, text, ha="center", va="center", fontsize=8, color=colour)
    names = [as_text(cells.datasets[dataset].title) for dataset in ari.columns]
    axes.set_xticks(range(n_datasets), names, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(n_methods), list(titles.values()))
    figure.colorbar(image, label="Points behind the best", extend="max")
    return figure


def _time(summary: pd.DataFrame, titles: dict[str, str], colours: dict[str, str]) -> Figure:
    figure, ((axes,),) = panels(1, 1, 7, 4.5)
    places = {}
    for method, row in summary.dropna().iterrows():
        places[titles[method]] = place = max(row.cpu_seconds, 0.01), 100 * row.ari
        axes.plot(*place, "o", color=colours[method])
    axes.set(xscale="log", xlabel="Processor seconds for a run", ylabel="Mean ARI, %")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.margins(0.15)
    figure.draw_without_rendering()
    _name_dots(axes, places)
    return figure


def _name_dots(axes: Axes, places: dict[str, tuple[float, float]]) -> None:
    """Each name takes the side of its dot that covers the fewest other dots and names."""
    taken: list[Bbox] = [dot.get_window_extent() for dot in axes.lines]
    for name, place in places.items():
        labels = [
            axes.annotate(name, place, offset, textcoords="offset points", ha=ha, va=va, size=8)
            for offset, ha, va in BESIDE
        ]
        labels.sort(key=lambda label: label.get_window_extent().count_overlaps(taken))
        taken.append(labels[0].get_window_extent())
        for label in labels[1:]:
            label.remove()
