"""DiWaC's objective for several partitions of one sample: exactly, and as its critics see it."""

from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor

from wacbench.jobs.steps import TRUE_CLASSES, JobInput, JobOutput
from wacbench.methods.diwac import centred_objective
from wacbench.metrics import accuracy
from wacbench.nn.critic import Critics
from wacbench.nn.devices import arithmetic, resolve_device
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update
from wacbench.transport import separation


def measure(given: JobInput, sizes: list[int], critic_hidden: list[int], steps: int) -> JobOutput:
    """The critics are trained and read on the largest sample, so they bound its exact value."""
    random = np.random.default_rng(given.seed)
    partitions = dict(given.partitions)
    partitions["shuffled labels"] = random.permutation(partitions[TRUE_CLASSES])
    samples = [random.choice(given.X.shape[0], size, replace=False) for size in sizes]
    largest = max(samples, key=len)

    exact, estimates = {}, {}
    for name, clusters in partitions.items():
        given.monitor.say(name)
        exact[name] = [separation(given.X[s], clusters[s], max_rows=len(s)) for s in samples]
        rows = Rows(given.X[largest], resolve_device(given.device))
        estimates[name] = critics_estimate(
            rows, clusters[largest], critic_hidden, steps, given.seed
        )
    scores = {name: accuracy(partitions[TRUE_CLASSES], found) for name, found in partitions.items()}
    return JobOutput({"exact": exact, "critics": estimates, "accuracy": scores})


def critics_estimate(
    rows: Rows, clusters: NDArray[Any], hidden: list[int], steps: int, seed: int
) -> float:
    """DiWaC's warm-up, for a fixed partition."""
    numbers = torch.tensor(np.unique(clusters, return_inverse=True)[1], device=rows.device)
    memberships = F.one_hot(numbers).float()
    trainer = Trainer(len(rows), rows.device, seed, Monitor())
    with trainer.seeded("critics"):
        critics = Critics(rows.n_features, hidden, memberships.shape[1]).to(rows.device)

    def loss(index: Tensor) -> Tensor:
        return -centred_objective(memberships[index], critics(rows[index]))

    stage = Stage(
        name="warm-up",
        state=critics,
        steps=steps,
        batch_size=256,
        batch=lambda index: index,
        updates=[Update(loss, Adam((critics.parameters(), 1e-3)))],
    )
    with arithmetic(rows.device, "float32", flush_denormals=True, onednn=True):
        trainer.run(stage)
    return float(centred_objective(memberships, rows.map(critics)))
