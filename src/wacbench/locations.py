"""Where the bundled files, the cache and the mirror are."""

import os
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


def offline() -> bool:
    return os.environ.get("WACBENCH_OFFLINE", "").lower() not in ("", "0", "false", "no")


def pin_environment() -> None:
    """Make relative folders absolute, for jobs that start in another working folder."""
    for variable in ("WACBENCH_CACHE", "WACBENCH_MIRROR"):
        if folder := _folder_from(variable):
            os.environ[variable] = str(folder)


def _folder_from(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().resolve() if value else None
