import subprocess
import sys

from wacbench.datasets.card import dataset_card
from wacbench.planning.plan import prepared_data

BARE = """
import sys

for name in ("snakemake", "typer", "rich", "tabulate", "jinja2", "matplotlib", "pooch"):
    sys.modules[name] = None

from wacbench.cards.suites import Suite
from wacbench.engine.execution import Execution
from wacbench.engine.loop import run_jobs
from wacbench.planning.planner import make_plan
from pathlib import Path

suite = Suite(datasets="digits", methods="kmeans", seeds=2, budget="quick")
print(run_jobs(Execution(make_plan(suite, Path(sys.argv[1])), direct=True)))
"""


def test_the_loop_runs_on_a_machine_without_snakemake_or_the_reports_libraries(tmp_path):
    # Such a machine gets its data prepared.
    prepared_data("digits", dataset_card("digits")).ensured(dataset_card("digits"))
    assert subprocess.check_output([sys.executable, "-c", BARE, tmp_path], text=True) == "True\n"
    assert len(list(tmp_path.rglob("record.json"))) == 2
