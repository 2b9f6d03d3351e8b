"""What a method hands to the training loop: its losses and its schedule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from torch import Tensor, nn

from wacbench.nn.batches import Order
from wacbench.nn.optimisers import Factors, Optimiser


@dataclass(frozen=True)
class Update:
    """`repeats` descents of one loss, each on the step's batch or on its own part of it."""

    loss: Callable[[Any], Tensor]
    optimiser: Optimiser
    repeats: int = 1
    splits_batch: bool = False
    # Of its curve, in the figures.
    name: str = "loss"

    def batches(self, batch: Any) -> Sequence[Any]:
        return batch.tensor_split(self.repeats) if self.splits_batch else [batch] * self.repeats


@dataclass(frozen=True)
class Check:
    """Work between steps, which may read from the device.

    `call` runs before step 0 and then every so many steps. It gets the number of steps
    taken, and returns a reason to stop or None.
    """

    every: int
    call: Callable[[int], str | None]


@dataclass(frozen=True, kw_only=True)
class Stage:
    name: str
    # Everything that the stage changes, optimisers apart, must be a parameter or buffer
    # of this module. That is what makes a resumed run exact.
    state: nn.Module
    steps: int
    batch_size: int
    # Turns row indices into whatever the losses take.
    batch: Callable[[Tensor], Any]
    updates: Sequence[Update]
    order: Order = "shuffled"
    schedule: Callable[[int], Factors] = lambda step: Factors()
    check: Check | None = None
    # How many rows the indices count, if not all.
    n_rows: int | None = None
    # False where the model has no clusters yet, or they stand still: no snapshots are taken.
    moves_clusters: bool = True
    # These run outside training and without gradients, and again whenever a fit is resumed.
    before: Callable[[], None] = lambda: None
    after: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class StageResult:
    name: str
    steps: int
    stopped_because: str
    seconds: float
