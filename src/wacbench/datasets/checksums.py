"""Checks an archive by what it holds, not by how it was packed."""

import gzip
import hashlib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wacbench.datasets.card import SourceFile
from wacbench.errors import DamagedFileError


def verified_digests(path: Path, source: SourceFile) -> dict[str, str]:
    """The SHA-256 of each part. Where none is published, the archive's own CRC must do."""
    expected: dict[str, str | None] = dict(source.members) or {source.name: source.sha256}
    try:
        seen = _of_members(path, source) if source.members else {source.name: _of_file(path)}
    except (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, EOFError, KeyError) as error:
        raise DamagedFileError(path, f"cannot be unpacked: {error}") from error
    for part, checksum in expected.items():
        if checksum not in (None, seen[part]):
            raise DamagedFileError(path, f"{part} has SHA-256 {seen[part]}, not {checksum}")
    return seen


@contextmanager
def opened_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """The archive, or the zip inside it: UCI's newer downloads wrap the original."""
    with zipfile.ZipFile(path) as outer:
        inner = [name for name in outer.namelist() if name.endswith(".zip") and "/" not in name]
        if not inner:
            yield outer
            return
        with outer.open(inner[0]) as stream, zipfile.ZipFile(stream) as archive:
            yield archive


def _of_file(path: Path) -> str:
    packed = ".gz" in path.suffixes
    with gzip.open(path) if packed else path.open("rb") as file:
        if not file.peek(1):
            raise EOFError("it is empty")
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(archive: zipfile.ZipFile, folder: str) -> dict[str, zipfile.ZipInfo]:
    """Those in `folder` of the archive's top folder, by their paths from `folder` on, in order."""
    files = {m.filename.partition("/")[2]: m for m in archive.infolist() if not m.is_dir()}
    return {path: files[path] for path in sorted(files) if path.startswith(folder)}


def _of_members(path: Path, source: SourceFile) -> dict[str, str]:
    with opened_zip(path) as archive:
        return {name: _of_member(archive, name) for name in source.members}


def _of_member(archive: zipfile.ZipFile, name: str) -> str:
    """That of a folder covers each file's path, a line feed and its bytes."""
    if not name.endswith("/"):
        return hashlib.sha256(archive.read(name)).hexdigest()
    hasher = hashlib.sha256()
    for path, member in files_under(archive, name).items():
        hasher.update(path.encode() + b"\n" + archive.read(member))
    return hasher.hexdigest()
