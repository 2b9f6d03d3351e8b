"""Follows DiWaC or GeWaC through step 4, without changing where it goes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from wacbench.datasets.shuffling import shuffled
from wacbench.experiments.shared.fitting import fit
from wacbench.jobs.steps import JobInput, JobOutput
from wacbench.methods.diwac import centred_objective
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Check, Stage
from wacbench.storage import Arrays
from wacbench.transport import separation

# From the estimator, its model, the sampled rows and their pretrained codes.
Observe = Callable[[Any, Any, Tensor, Tensor], dict[str, Tensor]]


def diwac(given: JobInput, every: int, rows: int, exact_rows: int = 0) -> JobOutput:
    """The critics' estimate of the objective and, given `exact_rows`, its exact value."""

    def observe(estimator: Any, model: Any, x: Tensor, start_codes: Tensor) -> dict[str, Tensor]:
        codes = model.encoder(x)
        memberships = model.mixture(codes).exp()
        values = model.critics(estimator.critic_rows(x, start_codes, codes))
        return {
            "snapshots": memberships.argmax(1),
            "estimate": centred_objective(memberships, values),
        }

    found = recorded_fit(given, observe, every, rows)
    if exact_rows:
        sample = given.X[:rows] * given.estimator.input_scale
        exact = [separation(sample, s, max_rows=exact_rows) for s in found.arrays["snapshots"]]
        found.arrays["exact"] = np.array(exact)
    return found


def gewac(given: JobInput, every: int, rows: int) -> JobOutput:
    def observe(estimator: Any, model: Any, x: Tensor, start_codes: Tensor) -> dict[str, Tensor]:
        return {"snapshots": model(x).argmax(1), "proportions": model.mixture.proportions()}

    return recorded_fit(given, observe, every, rows)


def recorded_fit(given: JobInput, observe: Observe, every: int, n_rows: int) -> JobOutput:
    """Records the first `n_rows`, a random sample, every so many steps and at the end."""
    histories = []

    class Recorded(type(given.estimator)):  # type: ignore[misc]
        def _stages(self, model: Any, rows: Rows, codes: Tensor) -> Iterator[Stage]:
            sample = torch.arange(min(n_rows, len(rows)), device=rows.device)

            @torch.no_grad()
            def snapshot() -> dict[str, Tensor]:
                # In training, a pass through a critic would advance its power iteration.
                training = model.training
                seen = observe(self, model.eval(), rows[sample], codes[sample])
                model.train(training)
                return seen

            for stage in super()._stages(model, rows, codes):
                if stage.name != "core":
                    yield stage
                    continue
                model.add_module(
                    "history", history := History(snapshot(), stage.steps // every + 2)
                )
                yield replace(stage, check=_also_recording(stage, every, history, snapshot))
                histories.append((history, snapshot()))

    found = fit(replace(given, estimator=Recorded(**given.estimator.get_params())))
    ((history, last),) = histories
    history.write(found.facts["stages"][-1]["steps"], last)
    sample = shuffled(np.arange(given.X.shape[0], dtype=np.int32))[:n_rows]
    return JobOutput(found.facts, found.arrays | history.arrays() | {"sample": sample})


def _also_recording(
    stage: Stage, every: int, history: "History", snapshot: Callable[[], dict[str, Tensor]]
) -> Check:
    own = stage.check
    assert own

    def call(step: int) -> str | None:
        if step % every == 0:
            history.write(step, snapshot())
        return own.call(step) if step % own.every == 0 else None

    return Check(int(np.gcd(every, own.every)), call)


class History(nn.Module):
    """As a part of the model, it is in every checkpoint."""

    steps: Tensor

    def __init__(self, example: dict[str, Tensor], length: int) -> None:
        super().__init__()
        self.register_buffer("steps", torch.full((length,), -1))
        for name, value in example.items():
            self.register_buffer(name, value.new_zeros(length, *value.shape))

    def write(self, step: int, seen: dict[str, Tensor]) -> None:
        place = int(((self.steps >= 0) & (self.steps < step)).sum())
        self.steps[place] = step
        for name, value in seen.items():
            self.get_buffer(name)[place] = value

    def arrays(self) -> Arrays:
        written = int((self.steps >= 0).sum())
        arrays = {name: values[:written].cpu().numpy() for name, values in self.named_buffers()}
        return arrays | {"snapshots": arrays["snapshots"].astype(np.int16)}
