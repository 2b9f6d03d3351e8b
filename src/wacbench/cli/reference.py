"""`wacbench reference`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from wacbench.locations import project_root
from wacbench.results.store import reference_store
from wacbench.storage import write_text

app = typer.Typer(help="Maintain the committed reference results.", no_args_is_help=True)

Into = Annotated[Path | None, typer.Option(help="Another folder than results/reference.")]


@app.command()
def add(
    folders: Annotated[list[Path], typer.Argument(help="Results folders, from any machine.")],
    into: Into = None,
) -> None:
    """Add the finished runs and trials that are the cards', and that a clean commit has made."""
    from wacbench.analysis.reference import add_results

    outcomes: Counter[str] = Counter()
    for outcome, line in add_results(folders, reference_store(into)):
        outcomes[outcome] += 1
        print(outcome, line)
    print(f"{outcomes['added']} added, {outcomes['refused']} refused")
    if outcomes.keys() == {"refused"}:
        raise typer.Exit(1)
    rebuild(into)


@app.command()
def rebuild(into: Into = None) -> None:
    """Write the reference's tables and verdicts, and those in the docs, again from its records."""
    from wacbench.analysis.reference import add_new_scores, valid_results
    from wacbench.report.doc_tables import with_tables
    from wacbench.report.reference import write_reference_report

    store = reference_store(into)
    results, lines = valid_results(store)
    lines += add_new_scores(store, results)
    write_reference_report(store.folder, results)
    for page, text in ({} if into else with_tables(project_root(), results)).items():
        write_text(page, text)
    runs = sum(result.job.step == "fit" for result in results)
    held = f"the tables in {store.folder} hold {runs} runs and {len(results) - runs} trials"
    print("\n".join([*lines, held]))
