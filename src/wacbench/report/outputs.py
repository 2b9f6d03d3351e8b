"""The workflow's last two steps, scoring and reporting, and the files that they leave."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from wacbench.errors import DamagedFileError
from wacbench.locations import folder_name
from wacbench.planning.plan import Plan
from wacbench.storage import Format, digest, file_digest, read_json, write_json, write_text

SCORES = Format("scores", 1)
TABLES = ("table1.md", "table1.tex", "runs.csv", "summary.csv", "comparisons.csv", "report.html")
LEADERBOARD = ("leaderboard.md", "leaderboard.csv", "leaderboard.html")
FIGURES = ("loss", "accuracy", "embedding", "choosing-k")
CLAIMS = ("claims.md", "claims.csv")


def file_names(plan: Plan) -> list[str]:
    return [
        *(TABLES if plan.suite.methods else ()),
        *(CLAIMS if plan.trials else ()),
        *(LEADERBOARD if plan.suite.leaderboard and plan.suite.methods else ()),
        "summary.txt",
    ]


def all_paths(plan: Plan) -> set[Path]:
    """Of every file that a user's file might be mistaken for."""
    own = [name for name, card in plan.datasets.items() if card.reader == "own"]
    names = {*file_names(plan), *CLAIMS}
    paths = {plan.store.folder / name for name in names} | {assignments_path(plan, n) for n in own}
    return paths | set(figure_paths(plan))


def scores_path(plan: Plan) -> Path:
    return plan.store.folder / "scores.json"


def request_digest(plan: Plan) -> str:
    """Of all that the tables are made from: the request, the results, the labels and the code."""
    cards = [card.model_dump() for card in (*plan.methods.values(), *plan.datasets.values())]
    files = [plan.store.path(job) for job in (*plan.runs, *plan.trials)]
    files += [prepared.labels_path for _, prepared in plan.data.values()]
    contents = [file_digest(file) if file.exists() else None for file in files]
    return digest([plan.suite.model_dump(mode="json"), cards, contents, plan.project_digest])[:24]


def are_scored(plan: Plan) -> bool:
    return bool(_stored_scores(plan)) and (plan.store.folder / "summary.txt").exists()


def are_current(plan: Plan) -> bool:
    """Never after a problem, so that each command reports it and exits with 1."""
    return not _stored_scores(plan).get("problems", True)


def score(plan: Plan, into: Path) -> None:
    from wacbench.analysis.scoring import collect  # slow to import

    found = collect(plan)
    scores = {key: result.scores for key, result in found.results.items()}
    facts = {"request": request_digest(plan), "scores": scores, "problems": found.problems}
    write_json(into, SCORES, facts)


def report(plan: Plan, scored: Path) -> None:
    from wacbench.analysis.scoring import collect  # slow to import
    from wacbench.report.files import write_report

    scores, folder = read_json(scored, SCORES)["scores"], plan.store.folder
    if plan.suite.methods and (folder / "leaderboard.html").exists():
        # An earlier request's would be of other runs than the tables beside it.
        for name in set(LEADERBOARD) - set(file_names(plan)):
            (folder / name).unlink(missing_ok=True)
    write_text(folder / "summary.txt", write_report(plan, collect(plan, scores)))


def show(plan: Plan) -> bool:
    """Prints the main tables, where the files are and any problems. True if there is none."""
    folder, problems = plan.store.folder, read_json(scores_path(plan), SCORES)["problems"]
    names = [
        name for name in file_names(plan) if name.startswith(("table", "r", "claims", "leader"))
    ]
    lines = [f"{', '.join(names)} are in {folder}"]
    paths = (assignments_path(plan, dataset) for dataset in plan.datasets)
    lines += [f"Each row's clusters are in {path}" for path in paths if path.exists()]
    if any(path.exists() for path in figure_paths(plan)):
        lines.append(f"The figures are in report.html, and as files in {folder / 'figures'}")
    summary = (folder / "summary.txt").read_text(encoding="utf-8")
    print("", summary, *lines, *problems, sep="\n", flush=True)
    return not problems


def assignments_path(plan: Plan, dataset: str) -> Path:
    return plan.store.folder / "assignments" / f"{folder_name(dataset).removesuffix('.csv')}.csv"


def figure_path(plan: Plan, dataset: str, name: str) -> Path:
    return plan.store.folder / "figures" / folder_name(dataset) / f"{name}.png"


def figure_paths(plan: Plan) -> list[Path]:
    """Of every figure's files, whether or not it is drawn."""
    pictures = [figure_path(plan, dataset, name) for dataset in plan.datasets for name in FIGURES]
    return [path.with_suffix(end) for path in pictures for end in (".png", ".pdf", ".csv")]


def _stored_scores(plan: Plan) -> dict[str, Any]:
    with suppress(FileNotFoundError, DamagedFileError):
        stored: dict[str, Any] = read_json(scores_path(plan), SCORES)
        return stored if stored["request"] == request_digest(plan) else {}
    return {}
