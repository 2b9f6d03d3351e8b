"""Finds each source file in the mirror or the cache, or else downloads it."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pooch
import requests
from filelock import FileLock
from requests import HTTPError, RequestException

from wacbench.datasets.card import DatasetCard, SourceFile
from wacbench.datasets.checksums import verified_digests
from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.locations import cache_folder, mirror_folder, offline
from wacbench.storage import replacing, set_aside

log = logging.getLogger(__name__)

PAUSES_BEFORE_ATTEMPTS = (0, 1, 4)
TIMEOUT_SECONDS = 30


class UnavailableError(WacbenchError):
    pass


@dataclass(frozen=True)
class Fetched:
    path: Path
    digests: dict[str, str]


def fetch(card: DatasetCard) -> list[Fetched]:
    """All the card's files, checked. The error names every one that cannot be had."""
    fetched, problems = [], []
    for source in card.files:
        try:
            fetched.append(_fetch_file(card.folder, source))
        except UnavailableError as error:
            problems.append(str(error))
    if problems:
        raise UnavailableError(
            "\n".join([f"{card.title} cannot be had.", *problems, *filter(None, [card.otherwise])])
        )
    return fetched


def answers(card: DatasetCard) -> bool:
    """Whether an address of each file answers. Nothing is downloaded."""

    def is_there(url: str) -> bool:
        with suppress(RequestException), requests.get(url, stream=True, timeout=3) as response:
            return bool(response.ok)
        return False

    return all(any(map(is_there, source.urls)) for source in card.files)


def _fetch_file(folder: str, source: SourceFile) -> Fetched:
    target = cache_folder() / "downloads" / folder / source.name
    mirrored = mirror / folder / source.name if (mirror := mirror_folder()) else None
    problems: list[str] = []

    def note(problem: str) -> None:
        log.warning("%s", problem)
        problems.append(problem)

    if mirrored and mirrored.is_file():
        try:
            return Fetched(mirrored, verified_digests(mirrored, source))
        except DamagedFileError as error:
            note(str(error))

    target.parent.mkdir(parents=True, exist_ok=True)
    # Reuters and Reuters-10k ask for the same files at the same time.
    with FileLock(target.with_name(f".{target.name}.lock")):
        if target.is_file():
            try:
                return Fetched(target, verified_digests(target, source))
            except DamagedFileError as error:
                note(f"{error}; it is now {set_aside(target).name}")
        for url in [] if offline() else source.urls:
            try:
                return Fetched(target, _download_with_retries(url, target, source))
            except (RequestException, DamagedFileError) as error:
                note(f"{url} failed: {error}")

    if offline() and source.urls:
        problems.append("WACBENCH_OFFLINE forbids a download")
    lines = [f"{source.name} is missing or corrupt.", *problems]
    lines += [f"Get it from {url}" for url in source.urls] or ["It has no public source."]
    lines.append(f"Put it at {target}, or at {mirrored or f'$WACBENCH_MIRROR/{folder}/'}")
    raise UnavailableError("\n  ".join(lines))


def _download_with_retries(url: str, target: Path, source: SourceFile) -> dict[str, str]:
    for attempt, pause in enumerate(PAUSES_BEFORE_ATTEMPTS, start=1):
        time.sleep(pause)
        try:
            return _download(url, target, source)
        except (RequestException, DamagedFileError) as error:
            if attempt == len(PAUSES_BEFORE_ATTEMPTS) or _is_final(error):
                raise
            log.warning("%s failed, trying again: %s", url, error)
    raise AssertionError("unreachable")


def _is_final(error: Exception) -> bool:
    status = error.response.status_code if isinstance(error, HTTPError) else None  # type: ignore[union-attr]
    return status in (401, 403, 404, 410)


def _download(url: str, target: Path, source: SourceFile) -> dict[str, str]:
    log.info("downloading %s", url)
    for leftover in target.parent.glob(f".{target.name}.*.partial"):
        leftover.unlink()
    downloader = pooch.HTTPDownloader(
        progressbar=_Progress(source.name),
        chunk_size=1 << 16,
        timeout=TIMEOUT_SECONDS,
        headers={"Accept-Encoding": "identity"},
    )
    with replacing(target) as scratch:
        downloader(url, str(scratch), None)
        return verified_digests(scratch, source)


class _Progress:
    """pooch's progress bar, as lines: bars from jobs that run side by side would garble."""

    every_seconds = 2.0

    def __init__(self, name: str) -> None:
        self.name, self.total, self._done, self._shown = name, 0, 0, -self.every_seconds

    def update(self, size: int) -> None:
        self._done += size
        if time.monotonic() - self._shown >= self.every_seconds:
            self._shown = time.monotonic()
            done = min(self._done, self.total or self._done)
            whole = f" of {self.total / 1e6:.1f}" if self.total else ""
            log.info("%s: %.1f%s MB", self.name, done / 1e6, whole)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        log.info("%s: received", self.name)
