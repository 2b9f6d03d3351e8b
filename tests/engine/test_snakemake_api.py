"""Each thing that wacbench reads of Snakemake's undocumented `workflow` object."""

import json
import subprocess
import sys

import pytest

from wacbench.engine.execution import Execution
from wacbench.engine.request import plan_from
from wacbench.engine.rules import suite_of
from wacbench.engine.snakemake_api import run_workflow
from wacbench.errors import WacbenchError

SNAKEFILE = """
import json
from wacbench.engine.snakemake_api import Invocation

asked = Invocation(workflow)
asked.offer("slots", 3)
targets, is_dry_run = asked.targets, asked.is_dry_run

def inputs(wildcards):
    seen = {"targets": targets, "dry": is_dry_run, "forced": sorted(asked.forced_rules)}
    Path("seen").write_text(json.dumps(seen | {"any forced": asked.forces_any_job}))
    return ["a.txt", "b.txt"]

rule all:
    input: inputs

rule make:
    output: "{key}.txt"
    resources: slots=9
    # Snakemake cuts it down to what there is.
    run: Path(output[0]).write_text(str(resources.slots))

onstart:
    more = {"local": asked.is_local, "keys": sorted(asked.keys_to_run())}
    Path("seen").write_text(json.dumps(json.loads(Path("seen").read_text()) | more))
"""


def test_what_snakemake_was_asked(tmp_path):
    def seen(*arguments):
        command = [sys.executable, "-m", "snakemake", *arguments, "-c1", "--force-use-threads"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads((tmp_path / "seen").read_text())

    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    (tmp_path / "a.txt").touch()
    plain = {"targets": [], "forced": [], "any forced": False, "dry": False}
    found = seen()
    assert found == plain | {"local": True, "keys": ["b"]}
    assert (tmp_path / "b.txt").read_text() == "3"

    found = seen("all", "-n", "-R", "make")
    assert found == {"targets": ["all"], "forced": ["make"], "any forced": True, "dry": True}
    found = seen("--forceall", "--resources", "slots=7")
    assert (found["any forced"], found["keys"]) == (True, ["a", "b"])
    assert (tmp_path / "b.txt").read_text() == "7"


def test_a_target_names_its_suite():
    assert suite_of(["./results/cpu/table1.md"]) == "cpu"
    assert suite_of([]) == suite_of(["all"]) == suite_of(["results/gate/table1.md"]) == "paper"


def test_braces_in_the_cache_are_refused_with_the_reason(tmp_path, monkeypatch):
    monkeypatch.setenv("WACBENCH_CACHE", str(tmp_path / "{cache}"))
    plan = plan_from({"methods": "kmeans", "out": tmp_path}, "quick")
    with pytest.raises(WacbenchError, match=r"braces in .*\{cache\} as a wildcard"):
        run_workflow(Execution(plan), cores=1)
