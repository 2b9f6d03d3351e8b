"""The workflow's last two steps, scoring and reporting, and whether they are up to date."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from wacbench.engine.messages import say
from wacbench.errors import DamagedFileError
from wacbench.planning.plan import Plan
from wacbench.report import paths
from wacbench.storage import (
    Format,
    digest,
    file_digest,
    read_json,
    set_aside,
    write_json,
    write_text,
)

SCORES = Format("scores", 1)


def scores_path(plan: Plan) -> Path:
    return plan.store.folder / "scores.json"


def request_digest(plan: Plan) -> str:
    """Of all that the tables are made from: the request, the results, the data and the code."""
    cards = [card.model_dump() for card in (*plan.methods.values(), *plan.datasets.values())]
    files = [plan.store.path(job) for job in (*plan.runs, *plan.trials)]
    files += [prepared.labels_path for _, prepared in plan.data.values()]
    contents = [file_digest(file) if file.exists() else None for file in files]
    # A folder is named by its source, whose names or units can change while the features do not.
    contents += [prepared.folder.name for _, prepared in plan.data.values()]
    return digest([plan.suite.model_dump(mode="json"), cards, contents, plan.project_digest])[:24]


def are_scored(plan: Plan) -> bool:
    return bool(_stored_scores(plan)) and (plan.store.folder / paths.SUMMARY).exists()


def are_current(plan: Plan) -> bool:
    """Never after a problem, so that each command reports it and exits with 1."""
    return not _stored_scores(plan).get("problems", True)


def score(plan: Plan, into: Path) -> None:
    from wacbench.analysis.scoring import collect  # slow to import

    found = collect(plan)
    scores = {key: result.scores for key, result in found.results.items()}
    facts = {"request": request_digest(plan), "scores": scores, "problems": found.problems}
    # The report writes it last, so one that is interrupted never passes for that of these scores.
    (plan.store.folder / paths.SUMMARY).unlink(missing_ok=True)
    write_json(into, SCORES, facts)


def report(plan: Plan, scored: Path) -> None:
    from wacbench.analysis.scoring import collect  # slow to import
    from wacbench.report.files import write_report

    scores = read_json(scored, SCORES)["scores"]
    try:
        summary = write_report(plan, collect(plan, scores))
    except DamagedFileError as error:
        _prepare_again(plan, error)
        summary = write_report(plan, collect(plan, scores))
    write_text(plan.store.folder / paths.SUMMARY, summary)


def show(plan: Plan) -> bool:
    """Prints the main tables, where the files are and any problems. True if there is none."""
    folder, problems = plan.store.folder, read_json(scores_path(plan), SCORES)["problems"]
    lines = [f"{', '.join(paths.main_file_names(plan))} are in {folder}"]
    assignments = (paths.assignments_path(plan, dataset) for dataset in plan.datasets)
    lines += [f"Each row's clusters are in {path}" for path in assignments if path.exists()]
    if any(path.exists() for name in plan.datasets for path in paths.cluster_paths(plan, name)):
        lines.append(f"Each cluster is described in report.html, and in {folder / 'clusters'}")
    if any(path.exists() for path in paths.figure_paths(plan)):
        lines.append(f"The figures are in report.html, and as files in {folder / 'figures'}")
    summary = (folder / paths.SUMMARY).read_text(encoding="utf-8")
    print("", summary, *lines, *problems, sep="\n", flush=True)
    return not problems


def _prepare_again(plan: Plan, error: DamagedFileError) -> None:
    """Once all runs are done, only the report reads the data, and so finds a damaged file."""
    for card, prepared in (plan.data | plan.sources).values():
        if prepared.folder == error.path.parent:
            say(f"{error}. It will be made again.")
            set_aside(error.path)
            prepared.prepare(card)
            return
    raise error


def _stored_scores(plan: Plan) -> dict[str, Any]:
    with suppress(FileNotFoundError, DamagedFileError):
        stored: dict[str, Any] = read_json(scores_path(plan), SCORES)
        return stored if stored["request"] == request_digest(plan) else {}
    return {}
