"""A result on disk: JSON with an npz file beside it or, for a network, one safetensors file."""

import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from wacbench import storage
from wacbench.errors import DamagedFileError
from wacbench.results.record import Record, Result
from wacbench.storage import Arrays, Format

FILE_NAMES = {"pretrain": "autoencoder.safetensors", "fit": "record.json", "trial": "trial.json"}
AUTOENCODER, ARRAYS_VERSION = Format("autoencoder", 3), 1
JSON_FILES = {
    "record.json": (Format("record", 2), "predictions.npz"),
    "trial.json": (Format("trial", 3), "arrays.npz"),
}
VERSION_1_NAMES = {
    "facts": "fit",
    "arrays_digest": "predictions_digest",
    "seconds": "fit_seconds",
    "cpu_seconds": "fit_cpu_seconds",
}


def write_result(path: Path, result: Result) -> None:
    """The record goes last, so that it never stands without its arrays."""
    arrays, job = _uniform(result.arrays), result.job.model_dump(mode="json", exclude_unset=True)
    fields = result.record.model_dump(mode="json") | {"job": job}
    if path.name not in JSON_FILES:
        storage.write_arrays(path, AUTOENCODER, arrays, fields)
        return
    form, name = JSON_FILES[path.name]
    if arrays:
        with storage.replacing(path.with_name(name)) as scratch, scratch.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, version=ARRAYS_VERSION, **arrays)
    else:
        path.with_name(name).unlink(missing_ok=True)
    digest = storage.digest(None, arrays) if arrays else None
    storage.write_json(path, form, fields | {"predictions_digest": digest})


def read_result(path: Path) -> Result:
    if path.name not in JSON_FILES:
        arrays, fields = storage.read_arrays(path, AUTOENCODER)
        return Result(_record(path, fields), arrays)
    form, name = JSON_FILES[path.name]
    record = _record(path, storage.read_json(path, form))
    if record.scores and not path.with_name(name).exists():
        # The wheel has the reference's records and scores, but few of its arrays.
        return Result(record, {})
    arrays = _uniform(_arrays(path.with_name(name), record.predictions_digest))
    digest = storage.digest(None, arrays) if arrays else None
    return Result(record, arrays).updated(predictions_digest=digest)


def _uniform(arrays: Arrays) -> Arrays:
    """Equal predictions must have equal digests, and the digest covers an array's type."""
    clusters = [name for name in ("clusters", "start") if name in arrays]
    return arrays | {name: arrays[name].astype(np.int32) for name in clusters}


def _record(path: Path, fields: dict[str, Any]) -> Record:
    # Version 1 gave auto-encoders and trials records of their own.
    if run := fields.pop("run", None):
        status = "failed" if "cause" in run else "ok"
        facts = {name: run[name] for name in ("stages", "precision") if name in run}
        fields |= run | {"status": status, "fit": facts}
    try:
        return Record(**{VERSION_1_NAMES.get(name, name): v for name, v in fields.items()})
    except ValidationError as error:
        raise DamagedFileError(path, "it is not a complete record") from error


def _arrays(path: Path, expected: str | None) -> Arrays:
    if expected is None:
        return {}
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            arrays = {name: archive[name] for name in archive if name != "version"}
    except FileNotFoundError as error:
        raise DamagedFileError(path, "it is missing") from error
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, NotImplementedError) as error:
        raise DamagedFileError(path, f"unreadable: {error}") from error
    if storage.digest(None, arrays) != expected:
        raise DamagedFileError(path, "its content does not match its record")
    return arrays
