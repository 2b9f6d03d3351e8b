"""A paper is a suite with published figures."""

import csv
from pathlib import Path

import pytest
import yaml

from support.records import records
from support.running import class_that_does, write
from wacbench.analysis.cells import Cells
from wacbench.analysis.papers import judge_paper
from wacbench.cards.papers import bundled_papers
from wacbench.cards.suites import load_suite
from wacbench.engine.execution import Execution
from wacbench.engine.loop import run_jobs
from wacbench.engine.request import plan_from
from wacbench.errors import WacbenchError
from wacbench.locations import project_root

pytestmark = pytest.mark.usefixtures("working_folder")

SMITH = {
    "citation": "Smith (2026), A table.",
    "datasets": ["digits"],
    "methods": ["kmeans"],
    "seeds": 3,
    "budget": "quick",
    "figures": False,
    "published": {"kmeans": {"digits": {"ACC": 60.0, "nmi_arithmetic": "95 ± 1"}}},
}


def planned(options=None, **keys):
    write({"smith.yaml": yaml.safe_dump(SMITH | keys, sort_keys=False)})
    return plan_from({"suite": "smith.yaml"} | (options or {}), "")


def verdicts(plan):
    execution = Execution(plan)
    assert run_jobs(execution) and execution.show_tables(rebuild=True)
    with (plan.store.folder / "claims.csv").open(encoding="utf-8") as file:
        return {row["claim"]: row["verdict"] for row in csv.DictReader(file)}


def test_figures_alone_give_a_table_and_verdicts_which_go_when_the_figures_do():
    plan = planned(methods=["kmeans", "gmm"])
    assert verdicts(plan) == {
        "k-means on Digits": "exceeded",
        "k-means on Digits, NMI": "not reproduced",
    }
    table = Path("results/smith/table1.md").read_text("utf-8")
    assert all(text in table for text in ("| 60.00 ", "| 95.00 ± 1.00 ", "are from Smith (2026)"))
    assert "Harchaoui" not in table + Path("results/smith/claims.md").read_text("utf-8")

    Execution(planned(published={})).show_tables(rebuild=True)
    assert not list(Path("results/smith").glob("claims.*"))


def test_users_classes_data_grids_and_cards_get_verdicts():
    rows = "\n".join(f"{'0,' * 20}{row % 2},t{row % 2}" for row in range(40))
    header = "".join(f"f{number}," for number in range(21))
    write({"data/two.csv": f"{header}type\n{rows}", "cards/m.py": class_that_does()})
    write({"cards/mine.yaml": "class: m.py:M\ntitle: Mine\npublished: {two.csv: 50}"})
    plan = planned(
        datasets=["data/two.csv"],
        label_column="type",
        keep_columns=["f20"],
        check=False,
        methods=["cards/mine.yaml"],
        variants={"km": {"base": "kmeans", "grid": {"starts": [1, 2]}}},
        published={
            "cards/mine.yaml": {"data/two.csv": {"silhouette": 1}},
            "km (starts=2)": {"two.csv": 100},
        },
        claims=[{"method": "cards/mine.yaml", "beats": "km (starts=1)", "where": "Section 2"}],
    )
    assert verdicts(plan) == {
        "Mine on two.csv": "exceeded",
        "Mine on two.csv, silhouette": "reproduced",
        "km (starts=2) on two.csv": "reproduced",
        "Section 2: Mine beats km (starts=1) on two.csv": "not reproduced",
    }


def test_a_data_set_without_figures_adds_no_claim_to_a_paper():
    text = (project_root() / "config/paper.yaml").read_text("utf-8")
    write({"more.yaml": text.replace("datasets: [mnist,", "datasets: [usps, mnist,")})
    cells = Cells(records([0.6] * 3, dataset="usps", method="diwac"), "cpu", {}, {})
    paper = bundled_papers()["paper"]
    assert judge_paper(load_suite("more.yaml", {}), cells) == judge_paper(paper, cells)


def test_claims_are_measured_from_the_runs_and_sized_by_the_figures():
    paper = bundled_papers()["paper"]
    runs = records([0.80, 0.81, 0.82], method="diwac", acc_start=0.7)
    runs += records([0.9, 0.91, 0.92, None], method="ae-gmm")
    runs += records([0.5] * 3, method="gmm") + records([0.6] * 3, method="kmeans")
    gain, lead = (
        (claim.published, claim.measured, claim.verdict)
        for claim in judge_paper(paper, Cells(runs, "cpu", {}, {}))
        if claim.claim.startswith("Section") and claim.dataset == "hhar"
    )
    assert gain == ("+13.94 points", "11.00 ± 1.00 points", "right sign, size unclear")
    # One of its runs failed.
    assert lead == ("+18.14 points", "41.00 points", "inconclusive")

    runs = records([0.78] * 3, method="ae-gmm") + records([0.5] * 3, method="gmm")
    cells = Cells(runs + records([0.75] * 3, method="kmeans"), "cpu", {}, {})
    lead = judge_paper(paper, cells)[-1]
    assert (lead.published, lead.verdict) == ("+18.50 points", "right sign, but smaller")


def test_a_paper_shows_its_own_figures_and_another_suite_those_of_each_methods_paper():
    def shown(suite, **options):
        plan = plan_from({"suite": suite, "datasets": "mnist", "methods": "dec"} | options, "")
        figure = plan.methods["dec"].figure("mnist", "acc")
        return figure and figure.value

    assert [shown(name) for name in ("paper", "idec", "n2d", "cpu")] == [84.3, 86.55, None, 84.3]
    assert shown("paper", clusters=7) is None


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"published": {"kmean": {"digits": 60}}}, "did you mean 'kmeans'"),
        ({"published": {"kmeans": {"hhar": 60}}}, "does not list this: unknown data set 'hhar'"),
        ({"published": {"kmeans": {"digits": {"accuracy": 60}}}}, "did you mean 'acc'"),
        ({"published": {"kmeans": {"digits": {"acc": 60, "ari": 0.5}}}}, "Write 50 if it is a"),
        ({"published": {"kmeans": {"digits (test)": 60}}}, "does not list this"),
        ({"published": {"kmeans": {"digits": 600}}}, "less than or equal to 100"),
        ({"published": {"kmeans": {"digits": {"value": 60, "std": 1}}}}, "did you mean 'sd'"),
        ({"published": {"kmeans (K=3)": {"digits": 60}}}, "unknown row"),
        ({"clusters": [3, 4]}, r"several rows, so name one, as in 'kmeans \(K=3\)'"),
        ({"claims": [{"method": "kmeans"}]}, "either gains_on_start or beats"),
        ({"claims": [{"method": "kmeans", "beats": "gmm"}]}, "does not list this"),
        ({"stages": [["dec"]]}, "does not list this"),
    ],
)
def test_faults_show_before_any_run(keys, message):
    with pytest.raises(WacbenchError, match=message):
        planned(**keys)
