"""What a card records of its tuning, and the configurations that a search space gives."""

import math
import random
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from pydantic import JsonValue, PositiveInt

from wacbench.yaml_files import Strict

# The bundled suite that every ranked method is tuned on.
TUNING_SUITE = "tuning"
# Seeds from here up are for trying settings out, and their runs are never reported.
FIRST_TUNING_SEED = 100


class Tuned(Strict):
    """The settings that `wacbench tune` chose for one kind of data, and how it chose them."""

    settings: dict[str, JsonValue]
    # They hold at this budget alone.
    budget: str
    configurations: PositiveInt
    seeds: list[int]
    datasets: list[str]
    # Means over those data sets and seeds. The first is the best of several, and so too high.
    ari: float
    default_ari: float


def configurations(search: Mapping[str, Sequence[Any]], count: int) -> list[dict[str, Any]]:
    """At most `count`, of which the first is the card's own and so sets nothing.

    A small space is tried whole. From a larger one, each setting's values are dealt out in a fixed
    random order, so that all of them come up about equally often. The point of all first values is
    not dealt, since a card lists its defaults first.
    """
    names, sizes = list(search), [len(values) for values in search.values()]
    if math.prod(sizes) < count:
        places = list(product(*map(range, sizes)))
    else:
        places = _dealt(sizes, count)[1:]
    points = [
        {name: search[name][index] for name, index in zip(names, place, strict=True)}
        for place in places
    ]
    return [{}, *points]


def _dealt(sizes: Sequence[int], count: int) -> list[tuple[int, ...]]:
    """Distinct points, from the origin on. Each takes values that have been used least."""
    generator, places = random.Random(0), [(0,) * len(sizes)]

    def least_used(axis: int, slack: int) -> int:
        uses = [sum(place[axis] == value for place in places) for value in range(sizes[axis])]
        return generator.choice([value for value, n in enumerate(uses) if n <= min(uses) + slack])

    repeats = 0
    while len(places) < count:
        # Where the least used values make only points that are taken, others are let in.
        place = tuple(least_used(axis, slack=repeats // 10) for axis in range(len(sizes)))
        if place in places:
            repeats += 1
        else:
            places.append(place)
            repeats = 0
    return places
