"""Locks that the operating system drops when their holder dies, so that none is ever stale."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from wacbench.errors import WacbenchError

log = logging.getLogger(__name__)

LOCK_NAME = ".lock"


def hold_folder(out: Path) -> BaseFileLock:
    """Held for as long as the returned lock is kept."""
    holder = out / ".holder"
    try:
        # The short wait outlasts a `wacbench status` that happens to be looking.
        lock = _lock(out)
        lock.acquire(timeout=1)
    except Timeout:
        process = f" (process {holder.read_text()})" if holder.exists() else ""
        raise WacbenchError(
            f"another run{process} is using {out}. Wait for it, stop it, or choose another --out."
        ) from None
    holder.write_text(str(os.getpid()))
    return lock


@contextmanager
def holding_job(folder: Path) -> Iterator[None]:
    """Waits, and says so, for a cluster's job that has outlived its workflow."""
    if is_held(folder):
        log.warning("waiting for an earlier process that is still at work in %s", folder)
    with _lock(folder):
        yield


def is_held(folder: Path) -> bool:
    if not (folder / LOCK_NAME).exists():
        return False
    try:
        with _lock(folder).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock(folder: Path) -> BaseFileLock:
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / LOCK_NAME, thread_local=False)
