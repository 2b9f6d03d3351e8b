"""Prepared data: shuffled features in one file, and labels in the source's order in another."""

import json
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.datasets.card import DatasetCard, EncoderCard
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.shuffling import shuffled
from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.storage import (
    Arrays,
    Format,
    digest,
    read_arrays,
    read_json,
    write_arrays,
    write_json,
)

SOURCES = Format("sources", 1)
FEATURES = Format("features", 1)
LABELS = Format("labels", 1)
ORIGINALS = Format("originals", 1)
UNCHECKED = "files without a checksum"


@dataclass(frozen=True)
class Prepared:
    """Both files carry the features' digest, which ties a run to the labels that score it."""

    folder: Path
    # For pretrained features: the data that is embedded.
    source: "Prepared | None" = None
    # And the fingerprint of the code that embeds it.
    embedding_code: str = ""

    @property
    def sources_path(self) -> Path:
        return self.folder / "sources.json"

    @property
    def features_path(self) -> Path:
        return self.folder / "features.safetensors"

    @property
    def labels_path(self) -> Path:
        return self.folder / "labels.safetensors"

    @property
    def originals_path(self) -> Path:
        """Only a user's file has them."""
        return self.folder / "originals.safetensors"

    def fetch(self, card: DatasetCard) -> list[Path]:
        """Get the source files, and record the digests that were seen."""
        from wacbench.datasets.download import fetch  # slow to import

        fetched = fetch(card)
        seen = {file.path.name: file.digests for file in fetched}
        write_json(self.sources_path, SOURCES, seen | {UNCHECKED: _unchecked_files(card)})
        return [file.path for file in fetched]

    def has_other_sources(self, card: DatasetCard) -> bool:
        """Whether a file without a published checksum was replaced since it was read."""
        if not (now := _unchecked_files(card)) or not self.sources_path.exists():
            return False
        then = read_json(self.sources_path, SOURCES).get(UNCHECKED, {})
        return any(then.get(name) != state for name, state in now.items())

    def prepare(self, card: DatasetCard, device: str = "cpu") -> None:
        if self.source and card.source:
            self._embed(self.source.ensured(card.source), card, device)
            return
        if card.reader == "own":
            options = dict(card.options)
            self.prepare_own(
                Path(options.pop("path")), FileOptions(**options), card.features_digest
            )
            return
        paths = self.fetch(card)
        try:
            features, labels, *texts = import_module(card.reader_module).read(paths, **card.options)
            _check_against_card(features, labels, card)
        except ValueError as error:
            files = "".join(f"\n  {path}" for path in paths)
            raise WacbenchError(
                f"{card.title} is not what its card describes: {error}. "
                f"Delete or replace its source files:{files}"
            ) from error
        self._store(features, {"labels": labels.astype(np.int32)}, *texts)

    def prepare_own(self, path: Path, options: FileOptions, expected: str = "") -> DatasetCard:
        from wacbench.datasets.own.loading import load  # slow to import

        data = load(path, options)
        # Ids can betray the classes, so they too are kept from training.
        label_arrays = {"ids": _as_bytes(data.ids), "kept": data.contents.kept}
        if data.labels is not None:
            label_arrays["labels"] = data.labels.astype(np.int32)
        write_json(self.sources_path, SOURCES, {})
        as_read: Arrays = {}
        categories: dict[str, list[str]] = {}
        if isinstance(data.features, np.ndarray) and not data.card.image_shape:
            as_read["values"], categories = data.contents.coded()
        facts = {"columns": data.contents.names, "categories": categories}
        write_arrays(self.originals_path, ORIGINALS, as_read, facts)
        stored = self._store(data.features, label_arrays, data.texts, expected)
        return data.card.model_copy(update={"features_digest": stored})

    def _store(
        self,
        features: Any,
        label_arrays: Arrays,
        texts: list[str] | None = None,
        expected: str = "",
    ) -> str:
        arrays = _as_arrays(shuffled(features))
        if texts:
            arrays["texts"] = _as_bytes(shuffled(np.array(texts, object)).tolist())
        features_digest = digest(features.shape, arrays)
        if expected not in ("", features_digest):
            raise WacbenchError("its file was edited after the workflow started: run it again")
        facts = {"shape": list(features.shape), "digest": features_digest}
        write_arrays(self.features_path, FEATURES, arrays, facts)
        write_arrays(self.labels_path, LABELS, label_arrays, facts)
        return features_digest

    def _embed(self, source: "Prepared", card: DatasetCard, device: str) -> None:
        assert card.encoder
        arrays, of_source = read_arrays(source.features_path, FEATURES)
        facts = {
            "shape": list(card.shape),
            "digest": embedded_digest(of_source["digest"], card.encoder),
            "code": self.embedding_code,
        }
        rows = self._embedded_before(facts)
        if rows is None:
            rows = _embedded(arrays, card, device)
        write_arrays(self.features_path, FEATURES, {"dense": rows}, facts)
        write_arrays(self.labels_path, LABELS, read_arrays(source.labels_path, LABELS)[0], facts)

    def _embedded_before(self, facts: dict[str, Any]) -> NDArray[Any] | None:
        """An edit to a reader or to the labels gives another folder, but often the same rows."""
        for other in map(Prepared, self.folder.parent.glob("*")):
            with suppress(FileNotFoundError, DamagedFileError):
                if read_arrays(other.labels_path, LABELS)[1] == facts:
                    return read_arrays(other.features_path, FEATURES)[0]["dense"]
        return None

    def exists(self) -> bool:
        return self.features_path.exists() and self.labels_path.exists()

    def ensured(self, card: DatasetCard) -> "Prepared":
        """For commands that run outside the workflow."""
        if not self.exists():
            self.prepare(card)
        return self

    def features(self) -> tuple[Any, str]:
        return read_features(self.features_path)

    def labels(self) -> tuple[Any, str]:
        return read_labels(self.labels_path)

    def digest(self) -> str | None:
        """Of the features, once they are prepared."""
        return self.labels()[1] if self.labels_path.exists() else None

    def kept(self) -> NDArray[Any]:
        """For each row of the source: False if it was dropped for its gaps."""
        arrays, facts = read_arrays(self.labels_path, LABELS)
        return arrays.get("kept", np.full(facts["shape"][0], True))

    def ids(self) -> list[str] | None:
        """Of all the source's rows, dropped ones included."""
        arrays, _ = read_arrays(self.labels_path, LABELS)
        return json.loads(arrays["ids"].tobytes()) if "ids" in arrays else None


def read_features(path: Path) -> tuple[Any, str]:
    """With their digest."""
    arrays, facts = read_arrays(path, FEATURES)
    if "dense" in arrays:
        return arrays["dense"], facts["digest"]
    from scipy.sparse import csr_matrix  # slow to import

    parts = arrays["data"], arrays["indices"], arrays["indptr"]
    return csr_matrix(parts, shape=tuple(facts["shape"])), facts["digest"]


def read_labels(path: Path) -> tuple[Any, str]:
    """With the digest of their features. They are None for unlabelled data."""
    arrays, facts = read_arrays(path, LABELS)
    return arrays.get("labels"), facts["digest"]


def _check_against_card(features: Any, labels: NDArray[Any], card: DatasetCard) -> None:
    if features.shape != card.shape:
        raise ValueError(f"its shape is {features.shape}, not {card.shape}")
    sizes = np.bincount(labels).tolist()
    if len(sizes) != card.n_classes or 0 in sizes:
        raise ValueError(
            f"its class sizes are {sizes}, but it should have {card.n_classes} classes"
        )
    if card.class_sizes not in (None, sizes):
        raise ValueError(f"its class sizes are {sizes}, not {card.class_sizes}")


def _embedded(arrays: Arrays, card: DatasetCard, device: str) -> NDArray[Any]:
    from wacbench.datasets import encoders

    assert card.encoder and card.source
    if card.encoder.takes == "raw text":
        return encoders.embed_texts(card.encoder, json.loads(arrays["texts"].tobytes()), device)
    height = (card.source.image_shape or (1,))[0]
    images = arrays["dense"].reshape(card.shape[0], height, card.source.channels, -1)
    return encoders.embed_images(card.encoder, images.transpose(0, 2, 1, 3), device)


def _unchecked_files(card: DatasetCard) -> dict[str, list[int]]:
    """The size and date of each that is at hand."""
    unchecked = [source for source in card.files if not (source.sha256 or source.members)]
    found = [path for source in unchecked if (path := card.local_file(source))]
    return {path.name: [path.stat().st_size, path.stat().st_mtime_ns] for path in found}


def embedded_digest(source_digest: str, encoder: EncoderCard) -> str:
    """Not of the values, whose last digits differ between processors."""
    return digest([source_digest, encoder.recipe])


def _as_bytes(values: Any) -> NDArray[Any]:
    return np.frombuffer(json.dumps(values).encode(), np.uint8)


def _as_arrays(features: Any) -> Arrays:
    if isinstance(features, np.ndarray):
        return {"dense": features}
    features.sort_indices()
    return {"data": features.data, "indices": features.indices, "indptr": features.indptr}
