"""Describes each cluster of a partition: its size, its traits and its typical rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import NDArray

from wacbench.analysis import traits
from wacbench.analysis.numbering import largest_groups
from wacbench.analysis.partitions import Partition
from wacbench.analysis.traits import Conditions, Trait
from wacbench.analysis.typical import typical_rows
from wacbench.datasets.card import DatasetCard
from wacbench.datasets.own.limits import MAX_CLUSTERS
from wacbench.datasets.own.originals import Originals, originals
from wacbench.datasets.own.text import word_counts
from wacbench.datasets.shuffling import in_source_order, shuffled
from wacbench.datasets.store import Prepared

TYPICAL_ROWS, TYPICAL_IMAGES = 5, 9
# Of each cluster, the typical rows are sought among so many.
CANDIDATES = 300
# A larger table's traits are those of a fixed sample of rows.
MAX_VALUES, MIN_ROWS = 10_000_000, 2000


@dataclass(frozen=True)
class Description:
    number: int
    size: int
    # The mean of its rows' agreement between seeds.
    agreement: float | None
    traits: list[Trait]
    # As positions in the source's order, the most typical first.
    typical: list[int]
    # Their mean, and then the typical ones: bytes, as (images, height, width, channels).
    images: NDArray[Any] | None


@dataclass(frozen=True)
class Described:
    """One data set's recommended partitions, with the rows that they are described by."""

    partitions: Sequence[Partition]
    # By method.
    clusters: dict[str, list[Description]]
    originals: Originals
    table: pd.DataFrame | None
    # Whether the traits are in scaled features, for want of the file's own units.
    is_scaled: bool
    # The number of rows that the traits are of.
    n_compared: int

    def telling_columns(self, clusters: Iterable[Description], limit: int) -> list[str]:
        """All the table's columns if they are within the limit, or else the clusters' traits."""
        assert self.table is not None
        if self.table.shape[1] <= limit:
            return list(self.table)
        return list(dict.fromkeys(trait.name for found in clusters for trait in found.traits))


def describe(card: DatasetCard, prepared: Prepared, partitions: Sequence[Partition]) -> Described:
    """It reads no labels."""
    rows = _Rows(card, prepared)
    clusters = {partition.method: rows.describe(partition) for partition in partitions}
    is_scaled = not (rows.has_images or rows.originals.texts) and rows.originals.table is None
    return Described(
        partitions, clusters, rows.originals, rows.table, is_scaled, rows.conditions.n_rows
    )


class _Rows:
    """One data set's, prepared once for all its partitions.

    Pretrained features choose the typical rows, and the data that was embedded describes them.
    """

    def __init__(self, card: DatasetCard, prepared: Prepared) -> None:
        self.originals, self._card = originals(prepared), card.source or card
        self._features = prepared.features()[0]
        self._source = prepared.source.features()[0] if prepared.source else self._features
        # The place in the source of each row of the features, which are shuffled.
        self._places = shuffled(np.arange(card.shape[0]))
        self.table = self._table()
        self.conditions = self._conditions()
        self._flaws = self._count_flaws()
        self._pixel_range = (self._source.min(), self._source.max()) if self.has_images else None

    @property
    def has_images(self) -> bool:
        return self._card.image_shape is not None

    def describe(self, partition: Partition) -> list[Description]:
        """In the order of their numbers, with noise last. Past the limit on K, only the largest."""
        clusters, agreement = shuffled(partition.clusters), partition.agreement()
        descriptions, count = [], TYPICAL_IMAGES if self.has_images else TYPICAL_ROWS
        for number in largest_groups(clusters, MAX_CLUSTERS):
            rows = np.flatnonzero(clusters == number)
            sample = rows[:CANDIDATES]
            typical = sample[typical_rows(self._features[sample], self._flaws[sample], count)]
            found = Description(
                number=number,
                size=len(rows),
                agreement=None if agreement is None else agreement[self._places[rows]].mean(),
                traits=self.conditions.traits(rows[rows < self.conditions.n_rows]),
                typical=self._places[typical].tolist(),
                images=self._images(sample, typical),
            )
            descriptions.append(found)
        return descriptions

    def _table(self) -> pd.DataFrame | None:
        """Bundled tables have only their features, which are scaled and have no names."""
        if self.originals.table is not None or self.has_images:
            return self.originals.table
        if scipy.sparse.issparse(self._source):
            return None
        return pd.DataFrame(in_source_order(self._source), columns=self._numbered_columns())

    def _conditions(self) -> Conditions:
        """Of the features' first rows, or of all."""
        if self.has_images:
            return Conditions(0, [])
        if self.table is not None:
            n_rows = max(MAX_VALUES // self.table.shape[1], MIN_ROWS)
            return traits.of_table(self.table.iloc[self._places[:n_rows]])
        if not self.originals.texts:
            return traits.of_sparse(
                self.originals.columns or self._numbered_columns(), self._source
            )
        if self.originals.columns:
            return traits.of_words(self.originals.columns, self._source)
        # Bundled texts are stored without their vocabulary.
        counts, words = word_counts(self.originals.texts, None)
        return traits.of_words(words, shuffled(counts))

    def _numbered_columns(self) -> list[str]:
        return [str(column + 1) for column in range(self._source.shape[1])]

    def _count_flaws(self) -> NDArray[Any]:
        """An imputed gap, or a text without a counted word, makes a row central by itself."""
        if self.table is not None:
            return np.asarray(shuffled(self.table.isna().sum(axis=1).to_numpy()))
        if scipy.sparse.issparse(self._features):
            return np.asarray(self._features.getnnz(axis=1) == 0)
        return np.zeros(len(self._features))

    def _images(self, rows: NDArray[Any], typical: NDArray[Any]) -> NDArray[Any] | None:
        if not (self._card.image_shape and self._pixel_range):
            return None
        darkest, lightest = self._pixel_range
        pixels = np.vstack([self._source[rows].mean(axis=0), self._source[typical]])
        pixels = np.rint(255 * (pixels - darkest) / ((lightest - darkest) or 1)).astype(np.uint8)
        side_by_side = pixels.reshape(
            len(pixels), self._card.image_shape[0], self._card.channels, -1
        )
        return np.asarray(side_by_side.transpose(0, 1, 3, 2))
