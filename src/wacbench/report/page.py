"""report.html: one file, with no script and nothing to fetch."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from wacbench.analysis.cells import Cells
from wacbench.analysis.scoring import Collected
from wacbench.planning.plan import Plan
from wacbench.report.charts import chart
from wacbench.report.clusters import ClustersSection
from wacbench.report.tables import Table
from wacbench.report.trait_words import percent


def templates(package: str = "wacbench.report") -> Environment:
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = percent
    return environment


def page(
    plan: Plan,
    cells: Cells,
    tables: Sequence[Table],
    pictures: Mapping[str, list[tuple[str, str]]],
    clusters: Mapping[str, ClustersSection],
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
                _section(plan, cells, dataset)
                | {"pictures": pictures.get(dataset, []), "clusters": clusters[dataset]}
                for dataset in cells.datasets
            ],
            problems=results.problems,
            failures=_failures(cells),
            provenance=_provenance(cells),
        )
    )


def _section(plan: Plan, cells: Cells, dataset: str) -> dict[str, Any]:
    data = cells.datasets[dataset]
    return {
        "data": data,
        "score": "ACC, %" if data.labelled else "Silhouette",
        "chart": chart(cells, dataset, "acc" if data.labelled else "silhouette"),
        "k": plan.clusters[dataset],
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
