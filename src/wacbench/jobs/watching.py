"""Sees what a job really reads, through Python's audit events, and notes it in the job's journal.

It imports only the standard library, since the processes that a job starts import it too.
"""

import json
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial, wraps
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from wacbench.jobs.fingerprints import INSTALLED, OWN, PACKAGE, location
from wacbench.jobs.journal import Journal, files_read, is_watched

# Tells a Python process that the job starts where the journal is.
VARIABLE = "WACBENCH_JOURNAL"

_current: list[Journal] = []
_thread = threading.local()
# What users' classes have read in this process. Under --direct, their modules stay imported.
_read_before: dict[str, str] = {}


@contextmanager
def watching(path: Path, folder: str = "") -> Iterator[None]:
    """Adds to the journal at `path`. Within the block, the watched modules are imported anew."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    journal = Journal(str(path.resolve()), folder)
    for file, value in _read_before.items() if folder else ():
        journal.write(file if file.startswith(INSTALLED) else journal.name_of(Path(file)), value)
    with _fresh_imports(), _children_watched(journal), _searches_watched(journal):
        start(journal)
        try:
            yield
        finally:
            _current.remove(journal)
            for name, value in files_read(path, folder).items():
                if name.startswith(INSTALLED):
                    _read_before[name] = value
                elif not name.startswith(OWN):
                    _read_before[os.path.normpath(location(name, folder))] = value


def start(journal: Journal) -> None:
    _add_hook()
    _current.append(journal)


def note_package(module: Any) -> None:
    with _unwatched():
        for journal in _current:
            journal.note_package(module)


def watched_modules() -> dict[str, Path]:
    """Those that are imported now, with their files."""
    ours = {name: m for name, m in sys.modules.copy().items() if name.startswith("wacbench.")}
    return {name: file for name, m in ours.items() if (file := _if_watched(m.__file__ or ""))}


@cache
def _if_watched(file: str) -> Path | None:
    path = Path(file).resolve()
    return path if PACKAGE in path.parents and is_watched(path) else None


@contextmanager
def _fresh_imports() -> Iterator[None]:
    """Only an import shows which modules a job needs, and it runs the code that is on disk now."""
    kept = _forget_watched_modules()
    try:
        yield
    finally:
        _forget_watched_modules()
        sys.modules.update(kept)
        for name, module in kept.items():
            package, _, attribute = name.rpartition(".")
            setattr(sys.modules[package], attribute, module)


def _forget_watched_modules() -> dict[str, Any]:
    forgotten = {name: sys.modules.pop(name) for name in watched_modules()}
    for name in forgotten:
        package, _, attribute = name.rpartition(".")
        if package in sys.modules:
            vars(sys.modules[package]).pop(attribute, None)
    return forgotten


@contextmanager
def _children_watched(journal: Journal) -> Iterator[None]:
    """A forked process stays watched. A new interpreter is watched by child/sitecustomize.py."""
    before = {name: os.environ.get(name) for name in (VARIABLE, "PYTHONPATH")}
    if journal.folder:
        search_path = [str(Path(__file__).with_name("child")), before["PYTHONPATH"]]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
        os.environ[VARIABLE] = json.dumps([str(journal.path), journal.folder])
    try:
        yield
    finally:
        for name, value in before.items():
            os.environ.pop(name, None)
            if value is not None:
                os.environ[name] = value


@contextmanager
def _searches_watched(journal: Journal) -> Iterator[None]:
    """Looking for a module or a file and finding none raises no audit event."""
    last_finder = SimpleNamespace(find_spec=partial(_on_failed_import, journal))
    looks = [(os.path, "exists"), (os.path, "isfile"), (Path, "exists"), (Path, "is_file")]
    originals = [(owner, name, getattr(owner, name)) for owner, name in looks if journal.folder]
    for owner, name, look in originals:
        setattr(owner, name, _noting(look))
    sys.meta_path.append(last_finder)
    try:
        yield
    finally:
        sys.meta_path.remove(last_finder)
        for owner, name, look in originals:
            setattr(owner, name, look)


def _on_failed_import(journal: Journal, name: str, folders: Any = None, target: Any = None) -> None:
    frame = sys._getframe(1)
    while frame.f_back and "importlib" in frame.f_globals.get("__name__", ""):
        frame = frame.f_back
    with _unwatched():
        # Libraries try many optional imports of their own.
        if journal.is_users_code(frame.f_code.co_filename):
            journal.not_found(name, folders or sys.path)


def _noting(look: Callable[..., bool]) -> Callable[..., bool]:
    @wraps(look)
    def look_and_note(path: Any, **options: Any) -> bool:
        if _current and not getattr(_thread, "is_unwatched", False):
            caller = sys._getframe(1).f_code.co_filename
            with _unwatched():
                if isinstance(path, str | os.PathLike) and _current[-1].is_users_code(caller):
                    _current[-1].opened(os.fsdecode(path))
        return look(path, **options)

    return look_and_note


@contextmanager
def _unwatched() -> Iterator[None]:
    """Noting a file reads it, and writes the journal."""
    before, _thread.is_unwatched = getattr(_thread, "is_unwatched", False), True
    try:
        yield
    finally:
        _thread.is_unwatched = before


@cache
def _add_hook() -> None:
    """Python cannot remove one, so it is added once."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _HANDLERS and _current and not getattr(_thread, "is_unwatched", False):
            with _unwatched():
                _HANDLERS[event](_current[-1], *arguments)

    sys.addaudithook(hook)


def _on_exec(journal: Journal, code: Any) -> None:
    if not getattr(code, "co_filename", "<").startswith("<"):
        journal.imported(code.co_filename)


def _on_import(journal: Journal, name: str, file: str | None, *search: Any) -> None:
    """Only a compiled module's event has its file."""
    if file:
        journal.imported(file)


def _on_open(journal: Journal, file: Any, mode: str | None, flags: int) -> None:
    if not journal.folder or not isinstance(file, str | bytes | os.PathLike):
        return
    path = Path(os.fsdecode(file))
    if path.parent.name == "__pycache__" and journal.is_users(path):
        # An import would trust this bytecode after an edit that kept the source's size and date.
        opener = sys._getframe(2).f_code.co_filename
        if opener.startswith("<frozen importlib"):
            raise PermissionError("a user's module is compiled from its source")
    # A file that is opened for both, as a memory map is, may well be only read.
    writes = os.O_WRONLY | os.O_TRUNC | os.O_APPEND | os.O_CREAT
    journal.opened(str(path), for_writing=bool(flags & writes))


def _on_load(journal: Journal, file: Any) -> None:
    if isinstance(file, str | bytes | os.PathLike) and os.path.isfile(file):  # noqa: PTH113
        journal.opened(os.fsdecode(file))


def _on_command(journal: Journal, command: Any, folder: Any = None) -> None:
    """What another program reads cannot be seen, but the files that its command names can."""
    for part in command if isinstance(command, list | tuple) else [command]:
        text = os.fsdecode(part)
        for word in {text, *re.split(r"""[\s"'=;<>|&]+""", text)}:
            _on_load(journal, os.path.join(os.fsdecode(folder or ""), word))  # noqa: PTH118


def _on_subprocess(
    journal: Journal, program: Any, command: Any, folder: Any, variables: Any
) -> None:
    _on_command(journal, command, folder)


_HANDLERS: dict[str, Any] = {
    "exec": _on_exec,
    "import": _on_import,
    "open": _on_open,
    "ctypes.dlopen": _on_load,
    "sqlite3.connect": _on_load,
    "os.system": _on_command,
    "subprocess.Popen": _on_subprocess,
}
