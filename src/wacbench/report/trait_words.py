"""Puts a cluster's traits into words."""

import math
from collections.abc import Sequence

import numpy as np

from wacbench.analysis.traits import Trait

SUMMARISED_COLUMNS, SUMMARISED_WORDS = 3, 5
# Below this lead of its strongest trait, a cluster is rather what the others have left.
WEAK_LEAD = 0.1
NOTHING = "nothing sets it clearly apart"


def summary(traits: Sequence[Trait]) -> str:
    """The strongest traits in a line, from which a reader can name the cluster."""
    if not traits or traits[0].lead < WEAK_LEAD:
        return NOTHING
    count = SUMMARISED_WORDS if traits[0].kind == "word" else SUMMARISED_COLUMNS
    return "; ".join(map(_telling_phrase, traits[:count]))


def _telling_phrase(trait: Trait) -> str:
    """Many clusters may be in the middle of a column, so that takes its range."""
    if trait.kind == "middle" and trait.range and trait.range.low < trait.range.high:
        return f"{column_name(trait.name)} from {values(trait)[0]}"
    return phrase(trait)


def phrase(trait: Trait) -> str:
    if trait.kind == "word":
        return trait.name
    column = column_name(trait.name)
    if trait.kind == "category":
        return f"{column}: {' or '.join(trait.categories)}"
    if trait.range and trait.range.low == trait.range.high:
        return f"{column} = {number(trait.range.low)}"
    if trait.kind in ("high", "middle", "low"):
        return f"{trait.kind} {column}"
    return f"{column} {trait.kind}"


def values(trait: Trait) -> list[str]:
    """The range, the cluster's median and that of all rows, to three digits of its width."""
    if not (found := trait.range):
        return ["", "", ""]
    width = found.high - found.low
    decimals = max(2 - math.floor(math.log10(width)), 0) if width else None
    low, high, *medians = (
        number(value, decimals)
        for value in (found.low, found.high, found.median, found.median_of_all)
    )
    return [f"{low} to {high}" if width else low, *medians]


def column_name(name: str) -> str:
    return f"column {name}" if name.isdecimal() else name


def number(value: float, decimals: int | None = None) -> str:
    """To so many decimals, or else to six digits. No digit before the point is rounded away."""
    if not (value == 0 or 1e-5 <= abs(value) < 1e15):
        return f"{value:.4g}"
    if decimals is None:
        decimals = max(5 - math.floor(math.log10(abs(value) or 1)), 0)
    # Adding 0 turns -0 into 0.
    text = np.format_float_positional(round(value, decimals) + 0.0, trim="-")
    whole, point, fraction = text.partition(".")
    # A year reads better without a separator.
    return f"{int(whole):,}{point}{fraction}" if abs(value) >= 10_000 else text


def percent(share: float) -> str:
    """0% and 100% are kept for none and all."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
