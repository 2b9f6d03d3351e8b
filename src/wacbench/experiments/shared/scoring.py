"""Scores of arrays that several studies store."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from wacbench.metrics import accuracy
from wacbench.storage import Arrays


def snapshots(labels: NDArray[Any], arrays: Arrays) -> dict[str, Any]:
    """`snapshots` has clusters along training, of the rows in `sample`."""
    return {"course": [accuracy(labels[arrays["sample"]], found) for found in arrays["snapshots"]]}


def line(labels: NDArray[Any], arrays: Arrays) -> dict[str, Any]:
    """`line` has one coordinate for each row, if the trial has a code of one dimension."""
    return {"acc_line": interval_accuracy(labels, arrays["line"])} if "line" in arrays else {}


def matched_classes(labels: NDArray[Any], clusters: NDArray[Any]) -> NDArray[Any]:
    """The class of each cluster, where there are as many of both."""
    counts = np.zeros((labels.max() + 1,) * 2)
    np.add.at(counts, (clusters, labels), 1)
    return np.asarray(linear_sum_assignment(counts, maximize=True)[1])


def interval_accuracy(labels: NDArray[Any], line: NDArray[Any]) -> float:
    """Of the best cuts of a line into an interval for each class, in the order of their medians."""
    order = np.argsort(line, kind="stable")
    # A cut cannot fall between equal values.
    cuts = np.flatnonzero(np.diff(line[order], prepend=-np.inf, append=np.inf))
    right = None
    for label in sorted(np.unique(labels), key=lambda k: np.median(line[labels == k])):
        before = np.append(0, np.cumsum(labels[order] == label))[cuts]
        right = before if right is None else before + np.maximum.accumulate(right - before)
    assert right is not None
    return float(right[-1] / len(labels))
