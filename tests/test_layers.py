"""Imports point down the list of packages, never up."""

import ast
import re
import sys
from graphlib import TopologicalSorter

import pytest

from wacbench.cards.experiments import experiment_card, experiment_names
from wacbench.locations import PACKAGE

ORDER = [
    *("site", "cli", "gate", "engine", "experiments", "report", "analysis", "planning", "jobs"),
    *("results", "cards", "selection", "submitted", "methods", "datasets", "nn"),
]


def imports_of(package):
    for path in (PACKAGE / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", ORDER[1:])
def test_no_import_points_up(package):
    above = tuple(f"wacbench.{name}" for name in ORDER[: ORDER.index(package)])
    assert [name for name in imports_of(package) if name.startswith(above)] == []


@pytest.mark.parametrize("package", ["methods", "nn"])
def test_methods_run_on_a_bare_machine(package):
    bare = {"torch", "numpy", "scipy", "sklearn", *sys.stdlib_module_names}
    others = {name for name in imports_of(package) if name.partition(".")[0] not in bare}
    foreign = {n for n in others if not n.startswith(("wacbench.methods.", "wacbench.nn."))}
    extras = {"umap.UMAP", "igraph", "genieclust", "evoc", "finch"}
    assert foreign == (extras if package == "methods" else set())


def test_the_reports_modules_have_no_cycle():
    def imported(path):
        found = re.findall(r"from wacbench\.report(?:\.| import )(\w+)", path.read_text("utf-8"))
        return set(found)

    graph = {path.stem: imported(path) for path in (PACKAGE / "report").glob("*.py")}
    assert any(graph.values())
    TopologicalSorter(graph).prepare()


def test_a_study_is_found_through_its_card_alone():
    for package in set(ORDER) - {"experiments"}:
        assert not [name for name in imports_of(package) if name.startswith("wacbench.experiments")]
    for study in experiment_names():
        others = re.compile(rf"wacbench\.experiments\.(?!shared\.|{study}\.)")
        assert not list(filter(others.match, imports_of(f"experiments/{study}")))
        assert experiment_card(study).report.startswith(f"wacbench.experiments.{study}.")


def test_nn_holds_only_what_methods_share():
    def users(module):
        files = [*(PACKAGE / "methods").rglob("*.py"), *(PACKAGE / "nn").glob("*.py")]
        return [f for f in files if f"wacbench.nn.{module} import" in f.read_text("utf-8")]

    for module in (path.stem for path in (PACKAGE / "nn").glob("[a-z]*.py")):
        owners = {path.relative_to(PACKAGE).parts[:2] for path in users(module)}
        shared = {"deep.py", "neural.py", "standalone.py"}
        assert len(owners) > 1 or any(p == "nn" or name in shared for p, name in owners), module
