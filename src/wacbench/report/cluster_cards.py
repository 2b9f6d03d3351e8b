"""What report.html shows of each cluster."""

import base64
import io
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_hex
from numpy.typing import NDArray
from PIL import Image

from wacbench.analysis.descriptions import Described, Description
from wacbench.analysis.partitions import Partition
from wacbench.analysis.traits import Trait
from wacbench.report import trait_words
from wacbench.report.pictures import colour_of
from wacbench.report.tables import Table
from wacbench.results.clusters import NOISE

MAX_CARDS = 50
# Of a wider table, a cluster's typical rows have only the columns that are its traits.
MAX_COLUMNS = 12
MAX_CHARACTERS, MAX_SIDE = 240, 64


@dataclass(frozen=True)
class TraitRow:
    phrase: str
    # Its range and the two medians.
    values: list[str]
    trait: Trait


@dataclass(frozen=True)
class Thumbnail:
    caption: str
    # The row's id, if it has one.
    name: str
    png: str


@dataclass(frozen=True)
class Card:
    title: str
    colour: str
    summary: str
    facts: list[str]
    traits: list[TraitRow]
    typical: Table | None
    thumbnails: list[Thumbnail]


def cards(
    described: Described,
    partition: Partition,
    classes: Mapping[int, tuple[str, float]],
    can_be_saved: bool,
) -> Iterator[Card]:
    """Of a method's largest clusters. `classes` has each one's commonest, with its share."""
    descriptions = described.clusters[partition.method]
    own_numbers = partition.own_numbers(partition.seed)
    largest = sorted(descriptions, key=lambda found: -found.size)[:MAX_CARDS]
    shown = {found.number for found in largest}
    for found in (found for found in descriptions if found.number in shown):
        facts = list(_facts(found, len(partition.clusters), classes.get(found.number)))
        if can_be_saved and own_numbers[found.number] != found.number:
            facts.append(f"this seed's saved model numbers it {own_numbers[found.number]}")
        yield Card(
            title="Noise" if found.number == NOISE else f"Cluster {found.number}",
            colour=to_hex(colour_of(found.number)),
            summary=trait_words.summary(found.traits) if found.images is None else "",
            facts=facts,
            traits=[
                TraitRow(trait_words.phrase(t), trait_words.values(t), t) for t in found.traits
            ],
            typical=_typical_rows(described, found) if found.images is None else None,
            thumbnails=list(_thumbnails(described, found)),
        )


def _facts(found: Description, n_rows: int, main_class: tuple[str, float] | None) -> Iterator[str]:
    rows = "1 row" if found.size == 1 else f"{found.size:,} rows"
    yield f"{rows}, {trait_words.percent(found.size / n_rows)} of all"
    if found.agreement is not None:
        yield f"{trait_words.percent(found.agreement)} agreement between seeds"
    if main_class:
        yield f"{trait_words.percent(main_class[1])} have the class {main_class[0]}"


def _typical_rows(described: Described, found: Description) -> Table:
    originals, rows = described.originals, found.typical
    columns: list[tuple[str, Any]] = [("Typical row", map(str, originals.file_rows[rows] + 1))]
    if originals.row_names:
        columns.append(("Id", [originals.row_names[row] for row in rows]))
    if originals.texts:
        columns.append(("Text", [originals.texts[row] for row in rows]))
    if described.table is not None:
        typical = described.table.iloc[rows]
        names = described.telling_columns([found], MAX_COLUMNS)
        columns += [(trait_words.column_name(name), typical[name]) for name in names]
    header, cells = zip(*columns, strict=True)
    return Table("", list(header), [list(map(_cell, row)) for row in zip(*cells, strict=True)])


def _cell(value: Any) -> str:
    if isinstance(value, str):
        lines = textwrap.wrap(value[: 2 * MAX_CHARACTERS], MAX_CHARACTERS, break_on_hyphens=False)
        return f"{lines[0]} …" if len(lines) > 1 else "".join(lines)
    return "-" if pd.isna(value) else trait_words.number(float(value))


def _thumbnails(described: Described, found: Description) -> Iterator[Thumbnail]:
    if found.images is None:
        return
    mean, *typical = found.images
    yield Thumbnail("mean", "", _png(mean))
    originals = described.originals
    for row, image in zip(found.typical, typical, strict=True):
        name = originals.row_names[row] if originals.row_names else ""
        yield Thumbnail(f"row {originals.file_rows[row] + 1}", name, _png(image))


def _png(pixels: NDArray[Any]) -> str:
    """From (height, width, channels), as a page embeds it."""
    image = Image.fromarray(
        pixels[..., 0] if pixels.shape[2] == 1 else np.ascontiguousarray(pixels)
    )
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    image.save(stream := io.BytesIO(), "png")
    return base64.b64encode(stream.getvalue()).decode()
