"""The list of the files that a job has read, and the rules for which files count.

Each is added on disk as it is opened, so that the list survives a crash, and so that the processes
that the job starts can add to it. For a bundled class only wacbench's own modules count. For a
user's class, so do their modules, other files and installed packages.

It imports only the standard library, since those processes import it too.
"""

import json
import os
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from wacbench.jobs.fingerprints import (
    ABSENT,
    INSTALLED,
    OWN,
    PACKAGE,
    Fingerprints,
    fingerprint,
    is_a_package,
    location,
    site_folders,
)

# The modules of wacbench that can change a job's result, and the exceptions among them.
WATCHED = (
    *("methods/", "submitted/", "nn/", "experiments/", "selection/", "transport.py", "metrics.py"),
    *("jobs/steps.py", "jobs/estimators.py", "jobs/seeding.py", "jobs/imported_predictions.py"),
    *("results/clusters.py", "datasets/shuffling.py"),
)
NOT_WATCHED = ("nn/monitor.py", "methods/settings.py", "methods/docstrings.py")
# Every record has their versions, and an upgrade redoes no run.
LIBRARIES = ("torch", "numpy", "scipy", "sklearn")
SYSTEM = ("/proc", "/sys", "/dev", "/etc", "/usr", "/lib", "/bin", sys.prefix, sys.base_prefix)
STANDARD_LIBRARY = [Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "platstdlib")]
WRITTEN = "written"


class Journal:
    """`folder` is that of a user's card, and empty for a bundled class.

    Files in the folder above the journal's own belong to the job, and are not noted.
    """

    def __init__(self, path: str, folder: str) -> None:
        self.path, self.folder = Path(path), folder
        self._sites = site_folders()
        self._noted: set[tuple[str, bool]] = set()

    def imported(self, file: str) -> None:
        path = Path(os.path.abspath(file))  # noqa: PTH100 (a link may be pointed elsewhere later)
        real = path.resolve()
        if real.is_relative_to(PACKAGE):
            if is_watched(real):
                self._note(OWN + real.relative_to(PACKAGE).as_posix())
        elif self.folder and path.is_file():
            if package := self._package_of(path):
                if package not in LIBRARIES:
                    self._note(INSTALLED + package)
            elif not any(map(real.is_relative_to, STANDARD_LIBRARY)):
                self._note(self.name_of(path))

    def opened(self, file: str, for_writing: bool = False) -> None:
        path = Path(os.path.abspath(file))  # noqa: PTH100
        if "__pycache__" in path.parts:
            return
        if self.is_users(path):
            self._note(self.name_of(path), for_writing)
        elif self._is_a_packages_data(path):
            self._note(INSTALLED + self._within_site(path).as_posix(), for_writing)

    def not_found(self, module: str, folders: Iterable[str]) -> None:
        """An import that failed may succeed once a file is there, or a package is installed."""
        package, _, name = module.rpartition(".")
        if not package:
            self._note(INSTALLED + name)
        for folder in folders:
            self.opened(str(Path(folder, f"{name}.py")))
            self.opened(str(Path(folder, name, "__init__.py")))

    def is_users_code(self, file: str) -> bool:
        """It runs now, so wherever it lies it is the user's unless it is ours or a library's."""
        if not self.folder or file.startswith("<") or self._package_of(path := Path(file)):
            return False
        return not any(map(path.resolve().is_relative_to, [PACKAGE, *STANDARD_LIBRARY]))

    def is_users(self, path: Path) -> bool:
        """Not the system's, a library's, or the job's own. It need not exist."""
        if not self.folder or self._package_of(path) or (path.exists() and not path.is_file()):
            return False
        if any(map(path.is_relative_to, [PACKAGE, self.path.parents[1], *STANDARD_LIBRARY])):
            return False
        # Libraries keep their caches in the hidden folders of the home folder.
        hidden = [p for p in (path, *path.parents) if p.parent == Path.home() and p.name[:1] == "."]
        return not any(
            path.is_relative_to(other) and not Path(self.folder).is_relative_to(other)
            for other in (*map(Path, SYSTEM), *hidden)
        )

    def note_package(self, module: Any) -> None:
        """The package of a user's class counts even if it is a library, or was imported before."""
        if package := self._package_of(Path(getattr(module, "__file__", None) or "")):
            self._note(INSTALLED + package)

    def write(self, name: str, value: str) -> None:
        with self.path.open("a", encoding="utf-8") as journal:
            journal.write(json.dumps([name, value]) + "\n")

    def _package_of(self, path: Path) -> str:
        return next(iter(self._within_site(path).parts), "").partition(".")[0]

    def _within_site(self, path: Path) -> Path:
        """Empty for a file that is not installed."""
        folder = path.parent.resolve()
        for site in filter(folder.is_relative_to, self._sites):
            return (folder / path.name).relative_to(site)
        return Path()

    def _is_a_packages_data(self, path: Path) -> bool:
        top, *below = self._within_site(path).parts or [""]
        # The folders of packages' metadata have a dot in their names.
        is_watched_package = bool(below) and "." not in top and top not in (*LIBRARIES, "wacbench")
        return is_watched_package and path.suffix != ".py" and path.is_file()

    def name_of(self, path: Path) -> str:
        relative = os.path.relpath(path, self.folder)
        return relative if relative.startswith("../") else f"./{relative}"

    def _note(self, name: str, for_writing: bool = False) -> None:
        if (name, for_writing) not in self._noted:
            self._noted.add((name, for_writing))
            self.write(name, WRITTEN if for_writing else fingerprint(name, self.folder))


def files_read(path: Path, folder: str) -> Fingerprints:
    """Each as it was when first read. Those that the job wrote, made or deleted are left out."""
    first: Fingerprints = {}
    written = set()
    for line in path.read_text("utf-8").splitlines() if path.exists() else ():
        # A power cut may leave half a line.
        with suppress(ValueError):
            name, value = json.loads(line)
            if value == WRITTEN:
                written.add(name)
            else:
                first.setdefault(name, value)

    def came_or_went(name: str) -> bool:
        if name.startswith(OWN) or is_a_package(name):
            return False
        return (first[name] != ABSENT) != location(name, folder).exists()

    return {n: first[n] for n in sorted(first) if n not in written and not came_or_went(n)}


def is_watched(file: Path) -> bool:
    """Of a file in wacbench's package."""
    name = file.relative_to(PACKAGE).as_posix()
    return name.startswith(WATCHED) and name not in NOT_WATCHED
