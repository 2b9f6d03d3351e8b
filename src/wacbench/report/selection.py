"""The table and the plot of a model selection, over one or more seeds."""

import math
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from wacbench.report.markup import plain
from wacbench.report.spreadsheets import as_csv
from wacbench.selection.search import LOWER_IS_BETTER, Selection
from wacbench.storage import replacing, write_text

TITLES = {
    "direct": "DiWaC's objective, direct",
    "refitted": "DiWaC's objective, refitted",
    "distance": "GeWaC's distance",
    "bic": "BIC on the codes",
    "silhouette": "Silhouette",
    "modes": "Density peaks",
}


def write_selection(folder: Path, by_seed: Mapping[int, Selection]) -> str:
    """Returns what each rule picked, as text for a terminal."""
    first = next(iter(by_seed.values()))
    rules = [rule for rule in TITLES if any(rule in one.picks for one in by_seed.values())]
    rows = [
        (seed, rule, str(value), None if math.isnan(score) else score, value == one.picks[rule])
        for seed, one in by_seed.items()
        for rule in one.picks
        for value, score in zip(one.values, _curve(one, rule), strict=True)
    ]
    header = ["seed", "rule", first.setting, "score", "picked"]
    write_text(folder / "selection.csv", as_csv(header, rows))
    with replacing(folder / "selection.png") as scratch:
        _figure(by_seed, rules).savefig(scratch, format="png", dpi=130)

    def tally(rule: str) -> str:
        picks = Counter(str(one.picks[rule]) for one in by_seed.values() if rule in one.picks)
        if len(by_seed) == 1:
            return next(iter(picks))
        return ", ".join(
            f"{value} ({count} of {len(by_seed)})" for value, count in picks.most_common()
        )

    table = [(rule, tally(rule), "recommended" if rule == first.rule else "") for rule in rules]
    return plain(table, ["rule", first.setting, ""])


def _curve(selection: Selection, rule: str) -> list[float]:
    if rule == "modes":
        return [float(selection.modes or 0)] * len(selection.values)
    return selection.scores[rule]


def _figure(by_seed: Mapping[int, Selection], rules: list[str]) -> Figure:
    first = next(iter(by_seed.values()))
    figure = Figure(figsize=(max(3 * len(rules), 5), 3.2), layout="constrained")
    figure.suptitle("One line for each seed; a dot marks its pick", fontsize=10)
    for axes, rule in zip(figure.subplots(1, len(rules), squeeze=False)[0], rules, strict=True):
        picked = [
            (one, one.values.index(one.picks[rule]))
            for one in by_seed.values()
            if rule in one.picks
        ]
        if rule == "modes":
            counts = Counter(position for _, position in picked)
            axes.bar(list(counts), list(counts.values()), color="#d55e00")
            axes.set(ylabel="seeds", xlim=(-0.6, len(first.values) - 0.4))
            axes.locator_params(axis="y", integer=True)
        else:
            for one, position in picked:
                axes.plot(one.scores[rule], color="#0072b2", alpha=0.6, linewidth=1)
                axes.plot(position, one.scores[rule][position], "o", color="#d55e00", zorder=3)
            axes.set_ylabel("lower is better" if rule in LOWER_IS_BETTER else "higher is better")
        ticks = range(0, len(first.values), math.ceil(len(first.values) / 10))
        axes.set_xticks(ticks, [str(first.values[n]) for n in ticks], parse_math=False)
        axes.set_xlabel(first.setting)
        axes.set_title(TITLES[rule], fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
    return figure
