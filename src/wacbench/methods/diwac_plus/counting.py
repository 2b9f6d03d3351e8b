"""Chooses K without labels: diffusion cuts one small graph into each number of clusters."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.methods.diwac_plus.diffusion import RATE_FLOOR, Modes, modes_for, slowest_modes
from wacbench.methods.diwac_plus.kinds import Kind

COUNTING_ROWS, MOST_CLUSTERS, FEWEST_MEMBERS, STARTS = 4000, 50, 5, 3
# Stability is taken after so many lifetimes of this mode, or of a slower one in a small graph.
LIFETIMES, TIMING_MODE, ROWS_PER_MODE = 4, 100, 10
# Added to the leak, so that a graph in pieces does not settle K alone.
LEAK_FLOOR = 0.003


def scores_by_count(links: NDArray[Any], kind: Kind, seed: int) -> dict[int, float]:
    """The best K first, and the smaller of equals."""
    counts, rule = candidates(len(links)), cheeger_ratio if kind == "shapes" else stability
    modes = slowest_modes(links, modes_for(counts[-1]), seed)
    scores = {k: rule(modes, links, modes.clusters(k, 1, STARTS, seed), k) for k in counts}
    return dict(sorted(scores.items(), key=lambda pair: -round(pair[1], 9)))


def candidates(n_rows: int) -> range:
    return range(2, max(2, min(MOST_CLUSTERS, n_rows // FEWEST_MEMBERS)) + 1)


def stability(modes: Modes, links: NDArray[Any], clusters: NDArray[Any], count: int) -> float:
    """Markov stability (Delvenne et al. 2010): how far above chance a walk ends in the cluster that
    it began in. It is the sum of the squares of the separation's terms."""
    shifts = (np.eye(count)[clusters].T * modes.mass) @ modes.vectors
    time = LIFETIMES / (
        modes.rates[: min(TIMING_MODE, 2 + len(links) // ROWS_PER_MODE)][-1] + RATE_FLOOR
    )
    return float(np.square(shifts).sum(axis=0) @ np.exp(-time * modes.rates))


def cheeger_ratio(modes: Modes, links: NDArray[Any], clusters: NDArray[Any], count: int) -> float:
    """How fast a walk crosses a cluster, over the squared share of links that leave one.

    Stability would cut a long, thin shape into lengths. This ratio gains nothing from such cuts.
    """
    ends = np.stack([clusters.repeat(links.shape[1]), clusters[links.ravel()]])
    held = np.bincount(ends.ravel(), minlength=count)
    leaving = np.bincount(ends[:, ends[0] != ends[1]].ravel(), minlength=count)
    leaks = np.where(held > 0, leaving / held.clip(min=1), 1)
    return float(modes.rates[:count][-1] / (leaks.mean() + LEAK_FLOOR) ** 2)
