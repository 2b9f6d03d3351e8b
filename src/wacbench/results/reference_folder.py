"""Where the reference lies: in the checkout or, unpacked from a wheel, in the cache."""

import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from wacbench.locations import cache_folder, project_root
from wacbench.storage import file_digest

# hatch_build.py writes it.
ARCHIVE = "reference.tar.xz"

_digest = cache(file_digest)


def reference_folder() -> Path:
    if (archive := project_root() / ARCHIVE).exists():
        return unpacked(archive)
    return project_root() / "results" / "reference"


def unpacked(archive: Path) -> Path:
    """Each archive gets a folder of its own, which appears whole or not at all."""
    folder = cache_folder() / "reference" / _digest(archive)[:16]
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                _extract(archive, folder)
    return folder


def _extract(archive: Path, folder: Path) -> None:
    with TemporaryDirectory(dir=folder.parent) as scratch, tarfile.open(archive) as files:
        files.extractall(Path(scratch, "whole"), filter="data")
        Path(scratch, "whole").rename(folder)
