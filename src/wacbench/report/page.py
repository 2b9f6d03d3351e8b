"""report.html: one file, with no script and nothing to fetch."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from wacbench.analysis.cells import Cells
from wacbench.analysis.scoring import Collected
from wacbench.planning.plan import Plan
from wacbench.report.charts import Confusion, chart, confusion
from wacbench.report.tables import Table


def templates() -> Environment:
    return Environment(
        loader=PackageLoader("wacbench.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def page(
    plan: Plan,
    cells: Cells,
    tables: Sequence[Table],
    pictures: Mapping[str, list[tuple[str, str]]],
    results: Collected,
) -> str:
    """`pictures` has each data set's, with their captions."""
    return (
        templates()
        .get_template("report.html")
        .render(
            leaderboard=plan.suite.leaderboard,
            cells=cells,
            tables=tables,
            sections=[
                _section(cells, dataset, results)
                | {"pictures": pictures.get(dataset, []), "clusters": plan.clusters[dataset]}
                for dataset in cells.datasets
            ],
            problems=results.problems,
            failures=_failures(cells),
            provenance=_provenance(cells),
        )
    )


def _section(cells: Cells, dataset: str, results: Collected) -> dict[str, Any]:
    data = cells.datasets[dataset]
    confusions: list[tuple[str, Confusion | None]] = []
    if (labels := results.labels.get(dataset)) is not None:
        for method, card in cells.methods.items():
            # The first seed with a result, never the best one.
            runs = (r for r in results.runs if (r.job.dataset, r.job.method) == (dataset, method))
            if first := next((run for run in runs if run.arrays), None):
                found = confusion(labels, first.arrays["clusters"], data.class_names)
                confusions.append((f"{card.title}, seed {first.job.seed}", found))
    return {
        "data": data,
        "score": "ACC, %" if data.labelled else "Silhouette",
        "chart": chart(cells, dataset, "acc" if data.labelled else "silhouette"),
        "confusions": confusions,
    }


def _failures(cells: Cells) -> Table:
    rows = [
        [run.job.dataset, run.job.method, str(run.job.seed), run.status, run.cause]
        for run in cells.records
        if run.status != "ok"
    ]
    return Table("", ["Data set", "Method", "Seed", "Status", "Cause"], rows)


def _provenance(cells: Cells) -> Table:
    counts = Counter(
        (
            "the reference" if run.source == "reference" else "this folder",
            run.provenance.commit or "-",
            f"{run.provenance.device} ({run.provenance.processor})",
            str(run.provenance.threads),
            ", ".join(f"{name} {version}" for name, version in run.provenance.versions.items()),
        )
        for run in cells.records
        if run.source != "elsewhere"
    )
    header = ["Runs", "From", "Commit", "Device", "Threads", "Versions"]
    return Table("", header, [[str(count), *facts] for facts, count in counts.items()])
