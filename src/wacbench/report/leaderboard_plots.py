"""The leaderboard's three figures."""

from collections.abc import Iterator

import matplotlib
from matplotlib.figure import Figure

from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import Ranking
from wacbench.report.findings.section import COLOURS, panels


def plots(ranking: Ranking, cells: Cells) -> Iterator[tuple[str, str, Figure]]:
    """Each with its name and caption."""
    titles = {method: cells.methods[method].title for method in ranking.summary.index}
    if not titles:
        return
    # A dollar sign in a user's name is no formula.
    with matplotlib.rc_context({"text.parse_math": False}):
        figures = [
            (
                "heat-map",
                "Mean accuracy in percent. The colour is the shortfall from the best in a column.",
                _heat_map(ranking, cells),
            ),
            ("time", "Mean accuracy against mean processor time.", _time(ranking, titles)),
        ]
        if ranking.can_be_tested:
            caption = "Mean ranks. A bar joins methods that Wilcoxon's tests cannot tell apart."
            figures.insert(0, ("ranks", caption, _critical_difference(ranking, titles)))
    yield from figures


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


def _heat_map(ranking: Ranking, cells: Cells) -> Figure:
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
    names = [cells.datasets[dataset].title for dataset in accuracy.columns]
    axes.set_xticks(range(n_datasets), names, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(n_methods), [cells.methods[method].title for method in accuracy.index])
    figure.colorbar(image, label="Points behind the best", extend="max")
    return figure


def _time(ranking: Ranking, titles: dict[str, str]) -> Figure:
    figure, ((axes,),) = panels(1, 1, 7, 4.5)
    for method, row in ranking.summary.dropna().iterrows():
        place = max(row.cpu_seconds, 0.01), 100 * row.acc
        axes.plot(*place, "o", color=COLOURS[0])
        axes.annotate(titles[str(method)], place, (5, 3), textcoords="offset points", fontsize=8)
    axes.set(xscale="log", xlabel="Processor seconds for a run", ylabel="Mean ACC, %")
    axes.margins(0.15)
    return figure
