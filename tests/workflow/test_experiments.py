import csv
import re

import pytest

from support.edits import without_effect
from wacbench.cards.experiments import experiment_names
from wacbench.cards.methods import BUDGETS
from wacbench.cards.suites import load_suite
from wacbench.locations import project_root
from wacbench.planning.planner import make_plan

DIGITS = (project_root() / "datasets/digits.yaml").read_text().replace("Digits", "HHAR")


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
    assert not plan.runs


def test_experiments_run_alone_add_up_and_enter_the_reference(project):
    def run(*arguments, **options):
        return project.wacbench("run", "quick", "--out", project.out, *arguments, **options)

    project.commit()
    assert "To do: 1 trials" in run("--experiments", "identities")
    assert list(next(iter(claims(project.out).values()))) == [
        *("claim", "published", "measured", "verdict", "evidence"),
        *("budget", "method", "dataset", "score"),
    ]
    assert verdict(project.out, "Eq. 40") == "reproduced"
    assert verdict(project.out, "Background, Figures 7 and 8") == "not run"

    run("--experiments", "projection", "--direct")
    assert verdict(project.out, "Eq. 40") == "reproduced"
    assert verdict(project.out, "Background, Figures 7 and 8") == "inconclusive"
    (figure,) = re.findall(r"!\[.*\]\((.*)\)", (project.out / "claims.md").read_text("utf-8"))
    assert (project.out / figure).read_bytes().startswith(b"\x89PNG")

    project.extend(*without_effect("experiments/projection/report.py"))
    assert "To do: 0 trials" in run("--experiments", "projection", "--dry-run")

    assert "\n4 added" in project.wacbench("reference", "add", project.out)
    assert claims(project.root / "results/reference") == claims(project.out)
    project.edit("experiments/projection.yaml", "gamma: 10", "gamma: -1")
    printed = project.wacbench("reference", "rebuild")
    assert "kernel-pca, seed 0 is outdated: it is not the card's: gamma 10 -> -1" in printed
    assert "and 3 trials" in printed

    printed = run("--experiments", "projection", "--direct", status=1)
    assert "To do: 1 trials" in printed
    assert "kernel-pca, seed 0 failed" in (project.out / "claims.md").read_text("utf-8")


def test_a_verdict_depends_neither_on_the_last_command_nor_on_overridden_runs(project):
    claim = "Table 1: k-means on HHAR"
    project.edit("datasets/hhar.yaml", (project.root / "datasets/hhar.yaml").read_text(), DIGITS)
    project.suite(["kmeans"], datasets=["hhar"], seeds=3, settings={"kmeans": {"starts": 1}})
    project.run("--direct")
    project.run("--experiments", "identities", "--direct")
    assert verdict(project.out, claim) == "not run"
    project.suite(["kmeans"], datasets=["hhar"], seeds=4)
    project.run("--direct")
    expected = claims(project.out)
    assert expected[claim]["measured"].endswith("(n=4)")
    project.run("--seeds", "1", "--direct")
    assert claims(project.out) == expected


def test_the_experiments_that_train_run_at_the_quick_budget(project):
    names = "collapse,counting,course,generation,readings,scale,selection,separation,starts"
    project.wacbench("run", "quick", "--experiments", names, "--out", project.out)
    figures = {
        path.name.removesuffix("-quick-budget.png") for path in project.out.glob("figures/*")
    }
    assert figures == {"proportions", "course", "generated-digits", "selection", "gewac-selection"}
    page = (project.out / "claims.md").read_text("utf-8")
    assert re.search(r"\| Three Moons +\| 3 +\| [\d.]+ \(K = \d+\)", page)
    assert re.search(r"\| True classes +\| 100.0 ", page)
    assert re.search(r"\| DiWaC \(literal\) +\| 1\d\.\d ", page)
