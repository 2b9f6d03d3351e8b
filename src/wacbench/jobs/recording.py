"""Collects a job's history while it trains, and keeps it small however long that takes."""

import logging
import operator
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from wacbench.nn.monitor import SNAPSHOT_ROWS, Monitor
from wacbench.results.clusters import as_clusters, on_host
from wacbench.results.history import History, StageHistory

log = logging.getLogger(__name__)

# Each point lies at least this factor beyond the one before, since nobody knows when training
# will stop. A million steps then leave about 550 losses and 100 snapshots.
LOSS_SPACING, SNAPSHOT_SPACING = 1.02, 1.15
# As many as t-SNE is usually given.
EMBEDDING_COMPONENTS = 50


class RecordingMonitor(Monitor):
    """With `n_rows` of None it records nothing."""

    def __init__(self, n_rows: int | None) -> None:
        super().__init__()
        self._n_rows, self.history = n_rows, History()
        # Wall and processor time, which are no part of the method's.
        self.recording_seconds = np.zeros(2)

    def record(
        self, step: int, *, loss: Any = None, clusters: Any = None, stage: str = "training"
    ) -> None:
        if self._n_rows is None:
            return
        started, step = _clocks(), operator.index(step)
        history = self.history.stages.setdefault(str(stage), StageHistory())
        if step < history.last_step:
            raise ValueError(
                f"monitor.record got step {step} after step {history.last_step}: steps count up "
                "from 0, so give each stage of training its own name, as in stage='pretrain'"
            )
        history.last_step = step
        named = loss if isinstance(loss, Mapping) else {} if loss is None else {"loss": loss}
        for name, value in named.items():
            _add_loss(history.losses.setdefault(str(name), []), step, value)
        previous = max(history.snapshots, default=-1)
        if clusters is not None and step > SNAPSHOT_SPACING * previous:
            found = on_host(clusters() if callable(clusters) else clusters)
            n_rows = SNAPSHOT_ROWS if found.shape == (SNAPSHOT_ROWS,) else self._n_rows
            found = as_clusters(found, n_rows, "monitor.record must be given")
            history.snapshots[step] = found[:SNAPSHOT_ROWS].copy()
        self.recording_seconds += _clocks() - started

    def record_embedding(self, embedding: Callable[[], Any]) -> None:
        """The clusters are found by now, and a fault in their picture must not lose them."""
        if self._n_rows is None:
            return
        started = _clocks()
        try:
            if (rows := embedding()) is not None:
                self.history.embedding = principal_components(rows, EMBEDDING_COMPONENTS)
        except Exception as error:
            log.warning("its embedding is left out of the figures: %r", error)
        self.recording_seconds += _clocks() - started


def principal_components(rows: Any, count: int) -> NDArray[np.float32]:
    """Rows that are no wider than `count` stay as they are."""
    from sklearn.decomposition import PCA  # slow to import
    from sklearn.utils import check_array

    rows = check_array(rows, accept_sparse="csr", dtype=np.float32)
    if scipy.sparse.issparse(rows) and min(rows.shape) <= count:
        rows = rows.toarray()
    if rows.shape[1] > count:
        # The shares of variance are 0 / 0 where all rows are equal.
        with np.errstate(invalid="ignore"):
            rows = PCA(min(count, rows.shape[0]), random_state=0).fit_transform(rows)
    return np.array(rows, np.float32)


def _add_loss(spans: list[list[float]], step: int, loss: Any) -> None:
    if (value := on_host(loss)).size != 1 or value.dtype.kind not in "iuf":
        raise ValueError(f"monitor.record must be given a number as a loss, not {loss!r:.80}")
    if not spans or step > LOSS_SPACING * spans[-1][0]:
        spans.append([step, step, float(value.item()), 1])
    else:
        first, _, mean, count = spans[-1]
        spans[-1] = [first, step, (count * mean + value.item()) / (count + 1), count + 1]


def _clocks() -> NDArray[np.float64]:
    return np.array([time.monotonic(), time.process_time()])
