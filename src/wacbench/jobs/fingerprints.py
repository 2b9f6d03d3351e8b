"""Fingerprints of the files that a job has read, and which of those files have changed since.

A record names each file without any path of its machine:

    wacbench/methods/dec.py    one of wacbench's own modules
    installed:some_package     the code of an installed package, as a whole
    installed:some_package/x   a data file within it
    ./lib/helper.py            any other file, counted from the folder of the method's card

It imports only the standard library, since the processes that a job starts import it too.
"""

import ast
import hashlib
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import wacbench

PACKAGE = Path(wacbench.__file__).resolve().parent
OWN, INSTALLED = "wacbench/", "installed:"
# Pretrained features are known by their model, and not by their values, so this file counts too.
ENCODERS = "wacbench/datasets/encoders.py"
ABSENT = "absent"
COMPILED = (".so", ".pyd")
# A compiled library can run to gigabytes. Above this, only its size counts.
MAX_BYTES = 20 * 2**20
LENGTH = 16

# By the names above.
Fingerprints = dict[str, str]


class Today:
    """The files as they are now. Each is read once."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str], str] = {}

    def changed(self, then: Mapping[str, str], folder: str = "") -> list[str]:
        for name in then:
            if (name, folder) not in self._known:
                self._known[name, folder] = fingerprint(name, folder)
        return [name for name in then if then[name] != self._known[name, folder]]


def fingerprint(name: str, folder: str = "") -> str:
    if is_a_package(name):
        return _of_installed(name.removeprefix(INSTALLED))
    path = location(name, folder)
    try:
        if path.suffix == ".py":
            return source_fingerprint(path.read_bytes())
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:LENGTH]
    except OSError:
        return ABSENT


def location(name: str, folder: str) -> Path:
    """Of a file. A whole package has none."""
    if name.startswith(INSTALLED):
        places = [site / name.removeprefix(INSTALLED) for site in site_folders()]
        return next(filter(Path.exists, places), places[0])
    return PACKAGE.parent / name if name.startswith(OWN) else Path(folder, name)


def is_a_package(name: str) -> bool:
    return name.startswith(INSTALLED) and "/" not in name


def is_code(name: str) -> bool:
    return is_a_package(name) or name.endswith(".py")


@cache
def source_fingerprint(source: bytes) -> str:
    """Blind to comments, docstrings and layout, and the same in every version of Python."""
    # What cannot be parsed counts byte by byte.
    with suppress(SyntaxError, ValueError, RecursionError):
        source = repr(_outline(ast.parse(source))).encode()
    return hashlib.sha256(source).hexdigest()[:LENGTH]


def folder_digest(*folders: Path) -> str:
    """Of every byte in their code and cards. For what is cheap to make again."""
    hasher = hashlib.sha256()
    for folder in folders:
        for file in _files_in([folder], (".py", ".pyi", ".yaml", ".html")):
            hasher.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return hasher.hexdigest()[:LENGTH]


@cache
def site_folders() -> tuple[Path, ...]:
    """Where packages are installed. Call it before a user's code can add to sys.path."""
    folders = [Path(entry).resolve() for entry in sys.path if entry]
    named = ("site-packages", "dist-packages")
    return tuple(path for path in folders if path.name in named or any(path.glob("*.dist-info")))


def _outline(node: Any) -> Any:
    """A syntax tree as plain lists. Empty fields are left out, since new versions add them."""
    if isinstance(node, list):
        return [_outline(item) for item in node]
    if not isinstance(node, ast.AST):
        return node
    fields = dict(ast.iter_fields(node))
    documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    if isinstance(node, documented) and ast.get_docstring(node) is not None:
        fields["body"] = node.body[1:]
    if isinstance(node, ast.JoinedStr):
        # Python 3.12 leaves empty texts within a format.
        fields["values"] = [part for part in node.values if getattr(part, "value", None) != ""]
    given = [(name, _outline(value)) for name, value in fields.items() if value not in (None, [])]
    return [type(node).__name__, *given]


def _of_installed(top: str) -> str:
    hasher = hashlib.sha256()
    for site in site_folders():
        for file in _files_in([site / top, *site.glob(f"{top}.*")], (".py", *COMPILED)):
            size = file.stat().st_size
            hasher.update(os.fsencode(file.relative_to(site)))
            hasher.update(str(size).encode() if size > MAX_BYTES else file.read_bytes())
    return hasher.hexdigest()[:LENGTH]


def _files_in(roots: Iterable[Path], suffixes: tuple[str, ...]) -> list[Path]:
    paths = (path for root in roots for path in (root, *root.rglob("*")))
    return sorted(path for path in paths if path.suffix in suffixes and path.is_file())
