"""A digest of the code that a result depends on, blind to comments, docstrings and layout."""

import ast
import traceback
from functools import cache
from pathlib import Path

from wacbench.errors import WacbenchError
from wacbench.locations import PACKAGE
from wacbench.storage import digest

# Imports are followed into these, and not into plumbing that cannot change a number.
FOLLOWED = (
    "wacbench.methods.",
    "wacbench.nn.",
    "wacbench.experiments.",
    "wacbench.selection.",
    "wacbench.transport",
    "wacbench.datasets.readers.",
    "wacbench.datasets.own.",
)
PLUMBING = ("wacbench.nn.monitor", "wacbench.methods.settings")


@cache
def code_digest(*modules: str) -> str:
    """Of these modules, and of all that they import, directly or not. Nothing is imported."""
    found: dict[str, str] = {}
    pending = list(modules)
    while pending:
        module = pending.pop()
        if module not in found:
            found[module], imports = _read(module)
            pending += imports
    return digest(found)


def _path(module: str) -> Path:
    return PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")


def is_followed(module: str) -> bool:
    return module.startswith(FOLLOWED) and module not in PLUMBING and _path(module).is_file()


def parsed(file: Path) -> ast.Module:
    """Without its docstrings."""
    try:
        tree = ast.parse(file.read_bytes(), str(file))
    except (OSError, SyntaxError) as error:
        details = "".join(traceback.format_exception_only(error)).rstrip()
        raise WacbenchError(f"cannot read {file}:\n{details}") from error
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
    return tree


@cache
def _read(module: str) -> tuple[str, list[str]]:
    tree, names = parsed(_path(module)), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return ast.unparse(tree), list(filter(is_followed, names))
