"""A table of each method's difference from one row, as an ablation is reported."""

from statistics import fmean

from wacbench.analysis.cells import Cells
from wacbench.analysis.statistics import difference
from wacbench.report.tables import CAPTIONS, Table

NOTE = (
    "The first row is its mean. The others are differences from it, in points, with the half "
    "width of their 95% interval, which needs three seeds. Runs that share an auto-encoder are "
    "compared seed by seed. Bold differences have an interval that excludes zero, without a "
    "correction for their number. Failed runs are left out, and counted."
)


def ablation_table(cells: Cells, base: str, score: str) -> Table:
    datasets = cells.datasets_with(labels=True)
    methods = [base, *(method for method in cells.methods if method != base)]
    name = CAPTIONS[score].partition(" (")[0]
    table = Table(
        f"{name}, as the difference from {cells.methods[base].title}, {cells.budget} budget",
        ["Method", *(data.title for data in datasets.values())],
        [[cells.methods[method].title] for method in methods],
        [NOTE],
        label=f"ablation:{score}",
    )
    for column, dataset in enumerate(datasets, start=1):
        whole = cells.sample(dataset, base, score)
        for row, method in enumerate(methods):
            sample = cells.sample(dataset, method, score)
            if not (whole.values and sample.values):
                text = "-"
            elif method == base:
                text = f"{100 * fmean(whole.values):.2f}"
            else:
                gap = difference(sample, whole).times(100)
                low, high = gap.interval
                text = f"{gap.mean:+.2f}"
                if high < float("inf"):
                    text += f" ± {high - gap.mean:.2f}"
                if low > 0 or high < 0:
                    table.bold.add((row, column))
            if failed := len(cells.runs(dataset, method)) - len(sample.values):
                text += f" ({failed} failed)"
            table.rows[row].append(text)
    return table
