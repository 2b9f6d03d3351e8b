"""A digest of a user's code, so that editing it redoes its runs. Nothing is imported."""

import ast
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path

from wacbench.errors import WacbenchError
from wacbench.harness.code_digest import code_digest, is_followed, parsed
from wacbench.storage import digest, file_digest

INSTALLED = {"site-packages", "dist-packages"}
CODE_SUFFIXES = (".py", ".so", ".pyd")


def own_code_digest(module: str, folders: Sequence[str]) -> str:
    """Of an installed package, all its code. Otherwise the user's modules that `module` reaches."""
    roots = _roots(module.partition(".")[0], folders)
    if not roots:
        raise WacbenchError(
            f"there is no module {module!r}: it is neither installed nor in {folders[0]}"
        )
    if _is_installed(roots[0]):
        files = sorted(f for root in roots for f in (root, *root.rglob("*")))
        return digest([_fingerprint(file) for file in files if file.suffix in CODE_SUFFIXES])

    found: dict[str, str] = {}
    pending = [module]
    while pending:
        if (name := pending.pop()) in found:
            continue
        found[name] = ""
        if name.startswith("wacbench."):
            found[name] = code_digest(name) if is_followed(name) else ""
        elif file := _users_file(name, folders):
            tree = parsed(file)
            found[name] = ast.unparse(tree)
            package = name if file.name == "__init__.py" else name.rpartition(".")[0]
            pending += _imports(tree, package)
        if "." in name:
            pending.append(name.rpartition(".")[0])
    return digest({name: text for name, text in found.items() if text})


def _fingerprint(file: Path) -> str | int:
    # Compiled libraries can run to gigabytes.
    return file_digest(file) if file.suffix == ".py" else file.stat().st_size


def _roots(top: str, folders: Sequence[str]) -> list[Path]:
    """The file of a top-level module, or the folders of a package."""
    spec = PathFinder.find_spec(top, list(folders))
    if spec is None or spec.origin is None:
        # A mere folder of that name yields to a real package, as it does in an import.
        spec = (find_spec(top) if top.isidentifier() and top != "__main__" else None) or spec
    if spec is None:
        return []
    return [Path(place) for place in spec.submodule_search_locations or [spec.origin or ""]]


def _is_installed(root: Path) -> bool:
    return bool(INSTALLED & set(root.parts))


def _users_file(module: str, folders: Sequence[str]) -> Path | None:
    top, *rest = module.split(".")
    if top == "wacbench" or top in sys.stdlib_module_names:
        return None
    for root in _roots(top, folders):
        stem = root.with_suffix("").joinpath(*rest) if root.is_file() else root.joinpath(*rest)
        for file in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
            if file.is_file() and not _is_installed(root):
                return file
    return None


def _imports(tree: ast.Module, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level <= len(package.split(".")) * bool(
            package
        ):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (base, *(f"{base}.{alias.name}" for alias in node.names))
