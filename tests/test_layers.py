"""Imports point down the list of packages, never up."""

import ast
import sys

import pytest

from wacbench.locations import PACKAGE

ORDER = [
    "cli",
    "report",
    "analysis",
    "experiments",
    "selection",
    "harness",
    "methods",
    "datasets",
    "nn",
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
    assert foreign == ({"umap.UMAP"} if package == "methods" else set())
