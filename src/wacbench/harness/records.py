"""What a finished run leaves behind: a record of how it was made, and its predictions."""

import zipfile
import zlib
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ValidationError

from wacbench.errors import DamagedFileError
from wacbench.harness.plan import FitJob
from wacbench.harness.provenance import Provenance
from wacbench.storage import Arrays, Format, digest, read_json, replacing, write_json

RECORD = Format("record", 1)
PREDICTIONS_VERSION = 1


class Record(BaseModel):
    job: FitJob
    status: Literal["ok", "collapsed", "failed"]
    cause: str = ""
    source: Literal["run", "reference", "elsewhere"] = "run"
    data_digest: str
    # For a user's file: its scaling, and the columns that were left out.
    data_notes: list[str] = []
    predictions_digest: str | None = None
    cluster_sizes: list[int] = []
    # Steps taken, why the fit stopped, its stages, the rows that EM saw, the precision used.
    fit: dict[str, Any] = {}
    # The same for the shared auto-encoder, with its time and provenance.
    pretraining: dict[str, Any] = {}
    fit_seconds: float
    fit_cpu_seconds: float
    provenance: Provenance
    # Only in the reference, whose tables must be rebuilt without the data.
    scores: dict[str, float] = {}

    @property
    def seconds(self) -> float:
        """With the whole pretraining, even where other methods shared it."""
        return self.fit_seconds + float(self.pretraining.get("seconds", 0))

    @property
    def cpu_seconds(self) -> float:
        return self.fit_cpu_seconds + float(self.pretraining.get("cpu_seconds", 0))


def predictions_path(record_path: Path) -> Path:
    return record_path.with_name("predictions.npz")


def write_run(path: Path, record: Record, predictions: Arrays) -> None:
    """The record goes last, so that it never stands without its predictions."""
    stored = write_companion(predictions_path(path), predictions)
    write_json(path, RECORD, record.model_dump(mode="json") | {"predictions_digest": stored})


def read_record(path: Path) -> Record:
    try:
        return Record(**read_json(path, RECORD))
    except ValidationError as error:
        raise DamagedFileError(path, "it is not a complete record") from error


def read_run(path: Path) -> tuple[Record, Arrays]:
    """The predictions are `clusters` and, where a start was refined, `start`."""
    record = read_record(path)
    return record, read_companion(predictions_path(path), record.predictions_digest)


def write_companion(path: Path, arrays: Arrays) -> str | None:
    """Writes the arrays that lie beside a record, if any, and returns the digest for the record."""
    if not arrays:
        return None
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, version=PREDICTIONS_VERSION, **arrays)
    return digest(None, arrays)


def read_companion(path: Path, expected: str | None) -> Arrays:
    if expected is None:
        return {}
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            arrays = {name: archive[name] for name in archive if name != "version"}
    except FileNotFoundError as error:
        raise DamagedFileError(path, "it is missing") from error
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, NotImplementedError) as error:
        raise DamagedFileError(path, f"unreadable: {error}") from error
    if digest(None, arrays) != expected:
        raise DamagedFileError(path, "its content does not match its record")
    return arrays
