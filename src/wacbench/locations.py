"""Where the bundled files, the cache and the mirror are."""

import hashlib
import os
import re
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent


def project_root() -> Path:
    """The folder of the Snakefile and the cards: inside a wheel, or the checkout."""
    bundled = PACKAGE / "bundled"
    return bundled if bundled.is_dir() else PACKAGE.parents[1]


def cache_folder() -> Path:
    return _folder_from("WACBENCH_CACHE") or user_cache_path("wacbench")


def mirror_folder() -> Path | None:
    return _folder_from("WACBENCH_MIRROR")


def folder_name(name: str) -> str:
    """Safe in any path, wildcard or shell, and different for different names."""
    safe = re.sub(r"[^a-z0-9.-]+", "_", name.lower()).lstrip(".-")[:60]
    return name if safe == name else f"{safe}-{hashlib.sha256(os.fsencode(name)).hexdigest()[:8]}"


def offline() -> bool:
    return os.environ.get("WACBENCH_OFFLINE", "").lower() not in ("", "0", "false", "no")


def pin_environment() -> None:
    """Make relative folders absolute, for jobs that start in another working folder."""
    for variable in ("WACBENCH_CACHE", "WACBENCH_MIRROR"):
        if folder := _folder_from(variable):
            os.environ[variable] = str(folder)
    if search_path := os.environ.get("PYTHONPATH"):
        entries = (str(Path(entry).resolve()) for entry in search_path.split(os.pathsep))
        os.environ["PYTHONPATH"] = os.pathsep.join(entries)


def _folder_from(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().resolve() if value else None
