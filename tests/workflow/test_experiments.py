import csv
import re

import pytest

from wacbench.harness.cards import BUDGETS
from wacbench.harness.experiment_cards import experiment_names
from wacbench.harness.planning import make_plan
from wacbench.harness.suites import load_suite


def claims(folder):
    with (folder / "claims.csv").open(encoding="utf-8") as file:
        return {row["claim"]: row for row in csv.DictReader(file)}


def verdict(folder, start):
    (row,) = (row for claim, row in claims(folder).items() if claim.startswith(start))
    return row["verdict"]


@pytest.mark.parametrize("budget", BUDGETS)
def test_every_experiment_has_trials_at_every_budget(budget, tmp_path):
    plan = make_plan(load_suite(budget, {"experiments": ["all"]}), tmp_path)
    assert {trial.experiment for trial in plan.trials} == set(experiment_names())
    assert not plan.fits


def test_experiments_run_alone_add_up_and_enter_the_reference(project):
    def run(*arguments, **options):
        return project.wacbench("run", "quick", "--out", project.out, *arguments, **options)

    assert "To do: 1 trials" in run("--experiments", "identities")
    assert list(next(iter(claims(project.out).values()))) == [
        *("claim", "published", "measured", "verdict", "evidence")
    ]
    assert verdict(project.out, "Eq. 40") == "reproduced"
    assert verdict(project.out, "Background, Figures 7 and 8") == "not run"

    run("--experiments", "projection", "--direct")
    assert verdict(project.out, "Eq. 40") == "reproduced"
    assert verdict(project.out, "Background, Figures 7 and 8") == "reproduced"
    (figure,) = re.findall(r"!\[.*\]\((.*)\)", (project.out / "claims.md").read_text("utf-8"))
    assert (project.out / figure).read_bytes().startswith(b"\x89PNG")

    assert "\n4 added" in project.wacbench("reference", "add", project.out)
    assert claims(project.root / "results/reference") == claims(project.out)
    project.edit("experiments/projection.yaml", "gamma: 10", "gamma: -1")
    printed = project.wacbench("reference", "rebuild")
    assert "kernel-pca, seed 0 is outdated: it does not have the card's options" in printed
    assert "and 3 trials" in printed

    printed = run("--experiments", "projection", "--direct", status=1)
    assert "To do: 1 trials" in printed
    assert "kernel-pca, seed 0 failed" in (project.out / "claims.md").read_text("utf-8")


def test_the_experiments_that_train_run_at_the_quick_budget(project):
    names = "collapse,course,generation,scale,selection,separation"
    project.wacbench("run", "quick", "--experiments", names, "--direct", "--out", project.out)
    figures = {
        path.name.removesuffix("-quick-budget.png") for path in project.out.glob("figures/*")
    }
    assert figures == {"proportions", "course", "generated-digits", "selection", "gewac-selection"}
    page = (project.out / "claims.md").read_text("utf-8")
    assert re.search(r"\| True classes +\| 100.0 ", page)
    assert re.search(r"\| DiWaC \(literal\) +\| 1\d\.\d ", page)
