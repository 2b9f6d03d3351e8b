"""The leaderboard's three figures."""

from collections.abc import Iterator

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter
from matplotlib.transforms import Bbox

from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import Ranking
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


def plots(ranking: Ranking, cells: Cells) -> Iterator[tuple[str, str, Figure]]:
    """Each with its name and caption."""
    titles = {m: as_text(cells.methods[m].title, NAME_WIDTH) for m in ranking.summary.index}
    if not titles:
        return
    if ranking.can_be_tested:
        caption = (
            "Mean ranks. A bar joins methods that Wilcoxon's tests cannot tell apart. "
            "The tests do not go by rank, so a bar may also pass over a method that differs."
        )
        yield "ranks", caption, _critical_difference(ranking, titles)
    caption = "Mean accuracy in percent. The colour is the shortfall from the best in a column."
    yield "heat-map", caption, _heat_map(ranking, cells, titles)
    yield "time", "Mean accuracy against mean processor time.", _time(ranking, titles)


def _critical_difference(ranking: Ranking, titles: dict[str, str]) -> Figure:
    from scikit_posthocs import critical_difference_diagram  # slow to import

    figure = Figure(figsize=(9, 1.6 + 0.22 * len(titles)), layout="constrained")
    critical_difference_diagram(
        ranking.summary["mean_rank"].rename(titles),
        ranking.wilcoxon_p().rename(index=titles, columns=titles),
        ax=figure.subplots(),
        label_fmt_left="{label} ({rank:.1f}) ",
        label_fmt_right=" ({rank:.1f}) {label}",
        color_palette=dict.fromkeys(titles.values(), COLOURS[0]),
    )
    return figure


def _heat_map(ranking: Ranking, cells: Cells, titles: dict[str, str]) -> Figure:
    accuracy = 100 * ranking.accuracy
    n_methods, n_datasets = accuracy.shape
    figure, ((axes,),) = panels(1, 1, 3 + 0.4 * n_datasets, 1.8 + 0.3 * n_methods)
    shortfall = (accuracy.max() - accuracy).to_numpy()
    image = axes.imshow(shortfall, cmap="Blues_r", vmin=0, vmax=40, aspect="auto")
    for row in range(n_methods):
        for column in range(n_datasets):
            colour = "white" if shortfall[row, column] < 15 else "black"
            text = f"{accuracy.iloc[row, column]:.0f}"
            axes.text(column, row, text, ha="center", va="center", fontsize=8, color=colour)
    names = [as_text(cells.datasets[dataset].title) for dataset in accuracy.columns]
    axes.set_xticks(range(n_datasets), names, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(n_methods), [titles[method] for method in accuracy.index])
    figure.colorbar(image, label="Points behind the best", extend="max")
    return figure


def _time(ranking: Ranking, titles: dict[str, str]) -> Figure:
    figure, ((axes,),) = panels(1, 1, 7, 4.5)
    places = {
        titles[str(method)]: (max(row.cpu_seconds, 0.01), 100 * row.acc)
        for method, row in ranking.summary.dropna().iterrows()
    }
    for place in places.values():
        axes.plot(*place, "o", color=COLOURS[0])
    axes.set(xscale="log", xlabel="Processor seconds for a run", ylabel="Mean ACC, %")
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
