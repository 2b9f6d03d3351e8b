"""What the figures show of a job. It lies beside the record, and no score depends on it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wacbench.results.clusters import Clusters
from wacbench.storage import Arrays, Format, read_arrays, write_arrays

HISTORY, FILE_NAME = Format("history", 1), "history.safetensors"


@dataclass
class StageHistory:
    last_step: int = 0
    # By name: for each span of steps, its first and last, its mean loss and how many that is of.
    losses: dict[str, list[list[float]]] = field(default_factory=dict)
    # By step: the clusters of the first rows, in shuffled order.
    snapshots: dict[int, Clusters] = field(default_factory=dict)

    def stored(self, name: str) -> tuple[Arrays, dict[str, Any]]:
        arrays = {name: np.stack(list(self.snapshots.values()))} if self.snapshots else {}
        return arrays, {"last": self.last_step, "losses": self.losses, "steps": [*self.snapshots]}

    @classmethod
    def restored(cls, name: str, arrays: Arrays, facts: dict[str, Any]) -> Self:
        snapshots = zip(facts["steps"], arrays.get(name, ()), strict=True)
        return cls(facts["last"], facts["losses"], dict(snapshots))


@dataclass
class History:
    stages: dict[str, StageHistory] = field(default_factory=dict)
    # Of the same first rows.
    embedding: NDArray[Any] | None = None


def write_history(result_path: Path, history: History) -> None:
    arrays: Arrays = {} if history.embedding is None else {"embedding": history.embedding}
    stages = []
    for number, (name, stage) in enumerate(history.stages.items()):
        snapshots, facts = stage.stored(f"snapshots/{number}")
        arrays |= snapshots
        stages.append(facts | {"name": name})
    if arrays or stages:
        write_arrays(result_path.with_name(FILE_NAME), HISTORY, arrays, {"stages": stages})
    else:
        result_path.with_name(FILE_NAME).unlink(missing_ok=True)


def read_history(result_path: Path) -> History:
    """Empty for a job that recorded nothing, and for the reference's."""
    if not (path := result_path.with_name(FILE_NAME)).exists():
        return History()
    arrays, facts = read_arrays(path, HISTORY)
    stages = {
        stage["name"]: StageHistory.restored(f"snapshots/{number}", arrays, stage)
        for number, stage in enumerate(facts["stages"])
    }
    return History(stages, arrays.get("embedding"))
