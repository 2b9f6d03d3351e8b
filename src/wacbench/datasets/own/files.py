"""Finds and opens users' files, compressed or not."""

import bz2
import csv
import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from wacbench.datasets.own import limits
from wacbench.errors import WacbenchError

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".pgm", ".ppm")
# How many characters are scanned at a time.
PIECE = 1 << 18
# After this many, the rest of a compressed file is taken to unpack at the same rate.
SAMPLE = 250_000_000


def _open_zip(path: Path | IO[bytes], mode: str, **options: Any) -> IO[Any]:
    with zipfile.ZipFile(path) as archive:
        names = [n for n in archive.namelist() if n[-1] != "/" and Path(n).name[0] != "."]
        if len(names) != 1:
            raise WacbenchError(f"it holds {len(names)} files, and must hold one")
        limits.check(archive.getinfo(names[0]).file_size, limits.MAX_FILE_BYTES, "bytes unpacked")
        member = archive.open(names[0])
    return member if mode == "rb" else io.TextIOWrapper(member, **options)


COMPRESSIONS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zip": _open_zip,
}


def opened(path: Path, mode: str = "rt", **options: Any) -> IO[Any]:
    file: IO[Any] = COMPRESSIONS.get(path.suffix.lower(), open)(path, mode, **options)
    return file


def scanned(
    path: Path, encoding: str, spare_lines: int = 0, width: int | None = 0
) -> Iterator[tuple[str, int]]:
    """A text file in pieces, each with the count of lines so far. It stops at the first limit.

    That takes a moment, where parsing the file could take minutes. `spare_lines` are no rows.
    The others have `width` values, or without one a value for each colon, as in svmlight.
    """
    n_lines = n_values = size = unfinished = 0
    unpacking, packed_size = COMPRESSIONS.get(path.suffix.lower()), path.stat().st_size
    raw = path.open("rb")
    with raw, io.TextIOWrapper(unpacking(raw, "rb") if unpacking else raw, encoding) as file:
        while piece := file.read(PIECE):
            n_lines, size = n_lines + piece.count("\n"), size + len(piece)
            n_rows = n_lines - spare_lines
            n_values = n_values + piece.count(":") if width is None else n_rows * width
            line_length = unfinished + len(piece.partition("\n")[0])
            unfinished = len(piece.rpartition("\n")[2]) + (0 if "\n" in piece else unfinished)
            limits.check(line_length, limits.MAX_LINE, "characters or more in one line")
            # The margin is for a file that is just within a limit.
            share = 1.01 * raw.tell() / packed_size if unpacking and size > SAMPLE else 1
            limits.check_text(n_rows, n_values, size, min(share, 1))
            if "\0" in piece:
                line = n_lines + 1 - piece.partition("\0")[2].count("\n")
                raise WacbenchError(
                    f"it is not plain text: line {line} has a NUL. For UTF-16, give "
                    "--encoding utf-16"
                )
            yield piece, n_lines


@contextmanager
def reading(encoding: str) -> Iterator[None]:
    """Turns what the libraries raise for a damaged file into a message."""
    try:
        yield
    except UnicodeError as error:
        raise WacbenchError(
            f"it is not {encoding.removesuffix('-sig')} text ({error}). Save it as UTF-8, or name "
            "its encoding, as in --encoding cp1252 or --encoding utf-16"
        ) from error
    except (
        ValueError,
        LookupError,
        EOFError,
        OSError,
        RuntimeError,
        lzma.LZMAError,
        zipfile.BadZipFile,
        zlib.error,
        csv.Error,
    ) as error:
        raise WacbenchError(f"it cannot be read: {error}") from error


def visible_files(folder: Path) -> list[Path]:
    """Through links too. Hidden files, such as a Mac's ._ copies, are left out."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        # A link to a folder above it would never end.
        above = [path.resolve() for path in (Path(parent), *Path(parent).parents)]
        folders[:] = [n for n in folders if n[0] != "." and Path(parent, n).resolve() not in above]
        found += [Path(parent, name) for name in names if name[0] != "."]
    return sorted(found)


def image_files(folder: Path) -> list[Path]:
    return [path for path in visible_files(folder) if path.suffix.lower() in IMAGE_SUFFIXES]


def check_file(path: Path) -> None:
    if path.is_dir():
        if not image_files(path):
            raise WacbenchError(f"it is a folder, and holds no image ({', '.join(IMAGE_SUFFIXES)})")
        return
    if not path.is_file():
        raise WacbenchError("there is no such file")
    if not (size := path.stat().st_size):
        raise WacbenchError("it is empty")
    limits.check(size, limits.MAX_FILE_BYTES, "bytes")
