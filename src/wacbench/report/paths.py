"""The files that a suite's report consists of."""

from pathlib import Path

from wacbench.locations import folder_name
from wacbench.planning.plan import Plan

TABLES = ("table1.md", "table1.tex", "runs.csv", "report.html")
FURTHER = ("summary.csv", "comparisons.csv", "wacbench.bib")
LEADERBOARD = ("leaderboard.md", "leaderboard.csv", "leaderboard.html", "leaderboard.tex")
TUNING = ("tuning.md", "tuning.csv")
CLAIMS = ("claims.md", "claims.csv")
FIGURES = ("loss", "accuracy", "embedding", "choosing-k")
CLUSTER_SHEETS = ("clusters", "traits", "typical", "numbers")
# The tables as they are printed.
SUMMARY = "summary.txt"


def main_file_names(plan: Plan) -> list[str]:
    return [
        *(TABLES if plan.suite.methods else ()),
        *(CLAIMS if plan.trials or plan.paper else ()),
        *(LEADERBOARD if plan.suite.leaderboard and plan.suite.methods else ()),
        *(TUNING if plan.suite.tune else ()),
    ]


def file_names(plan: Plan) -> list[str]:
    return [*main_file_names(plan), *(FURTHER if plan.suite.methods else ()), SUMMARY]


def all_paths(plan: Plan) -> set[Path]:
    """Of every file that a user's file might be mistaken for."""
    paths = {plan.store.folder / name for name in (*file_names(plan), *CLAIMS)}
    paths |= {path for dataset in plan.datasets for path in cluster_paths(plan, dataset)}
    paths |= {tuned_card_path(plan, entry) for entry in plan.to_tune}
    return paths | set(figure_paths(plan))


def assignments_path(plan: Plan, dataset: str) -> Path:
    return plan.store.folder / "assignments" / f"{folder_name(dataset).removesuffix('.csv')}.csv"


def tuned_card_path(plan: Plan, entry: str) -> Path:
    """Named as the method or its card is, unless two of those have one name."""
    stems = [Path(other).stem for other in plan.to_tune]
    name = Path(entry).stem if stems.count(Path(entry).stem) == 1 else entry
    return plan.store.folder / "cards" / f"{folder_name(name)}.yaml"


def cluster_sheet_path(plan: Plan, dataset: str, name: str) -> Path:
    return plan.store.folder / "clusters" / folder_name(dataset) / f"{name}.csv"


def cluster_paths(plan: Plan, dataset: str) -> list[Path]:
    """Of every file about a data set's clusters, whether or not it is written."""
    paths = [cluster_sheet_path(plan, dataset, name) for name in CLUSTER_SHEETS]
    if plan.datasets[dataset].reader == "own":
        paths.append(assignments_path(plan, dataset))
    return paths


def figure_path(plan: Plan, dataset: str, name: str) -> Path:
    return plan.store.folder / "figures" / folder_name(dataset) / f"{name}.png"


def figure_paths(plan: Plan) -> list[Path]:
    """Of every figure's files, whether or not it is drawn."""
    pictures = [figure_path(plan, dataset, name) for dataset in plan.datasets for name in FIGURES]
    return [path.with_suffix(end) for path in pictures for end in (".png", ".pdf", ".csv")]
