"""The callback through which training reports progress, records curves and stores checkpoints."""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

if TYPE_CHECKING:
    from wacbench.nn.stage import Stage

# The figures follow the first rows, which are a random sample since a run's rows are shuffled.
SNAPSHOT_ROWS = 2000


@dataclass(frozen=True)
class Checkpoint:
    arrays: dict[str, NDArray[Any]]
    facts: dict[str, Any] = field(default_factory=dict)


class Monitor:
    """Prints a line of progress every half minute, and stores nothing."""

    # Steps between two looks at the losses, each of which waits for the device.
    read_every = 25
    report_seconds = 30.0

    def __init__(self) -> None:
        self._reported = time.monotonic()

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    def adapted(self, stage: "Stage") -> "Stage":
        """The stage to run in its place."""
        return stage

    def progress(self, stage: str, step: int, steps: int, losses: Sequence[float]) -> None:
        """`losses` has one mean per update, over the steps since the last call."""
        if time.monotonic() - self._reported >= self.report_seconds:
            self._reported = time.monotonic()
            shown = ", ".join(f"{loss:.5g}" for loss in losses)
            self.say(f"{stage}: step {step:,} of {steps:,}, loss {shown}")

    def record(
        self, step: int, *, loss: Any = None, clusters: Any = None, stage: str = "training"
    ) -> None:
        """For the figures. Users' classes call this too: see docs/own-methods.md.

        `loss` is a number, or several by name. `clusters` has one for each row, or is a function
        that returns them, which is called only at the steps that are kept.
        """

    def wants_checkpoint(self, finished: bool) -> bool:
        return False

    def save(self, stage: str, checkpoint: Checkpoint) -> None:
        """Called when `wants_checkpoint` says so."""

    def load(self, stage: str) -> Checkpoint | None:
        return None
