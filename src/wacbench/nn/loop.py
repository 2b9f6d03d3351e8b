"""The one training loop: batching, seeds, progress, checkpoints and non-finite values."""

import logging
import math
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Generator, Tensor

from wacbench.nn.batches import Batches
from wacbench.nn.cuda_graphs import GraphedStep
from wacbench.nn.monitor import Checkpoint, Monitor
from wacbench.nn.optimisers import Factors
from wacbench.nn.stage import Stage, StageResult

log = logging.getLogger(__name__)


class Trainer:
    """Runs the stages of one fit.

    To resume, the fit is simply run again. Each stage has a random stream of its own, and one
    that the monitor has stored picks up where it was, or is skipped if it had finished.
    """

    def __init__(
        self,
        n_rows: int,
        device: torch.device,
        seed: int,
        monitor: Monitor,
        cuda_graph: bool = False,
    ) -> None:
        self.n_rows, self.device, self.seed, self.monitor = n_rows, device, seed, monitor
        self.cuda_graph = cuda_graph and device.type == "cuda"
        self.history: list[StageResult] = []
        self.library_fits: dict[str, dict[str, NDArray[Any]]] = {}

    def seed_for(self, name: str) -> int:
        entropy = [self.seed, zlib.crc32(name.encode())]
        return int(np.random.SeedSequence(entropy).generate_state(1)[0])

    @contextmanager
    def seeded(self, name: str) -> Iterator[None]:
        """Seed torch's default generators, and leave the caller's streams untouched."""
        before = self._random_states()
        try:
            torch.default_generator.manual_seed(self.seed_for(name))
            if self.device.type != "cpu":
                # manual_seed would seed the current GPU, which need not be this one.
                generator = Generator(self.device).manual_seed(self.seed_for(name))
                torch.get_device_module(self.device).set_rng_state(
                    generator.get_state(), self.device
                )
            yield
        finally:
            self._set_random_states(before)

    def cached_fit(
        self, name: str, fit: Callable[[int], dict[str, NDArray[Any]]]
    ) -> dict[str, NDArray[Any]]:
        """A library's fit, given its seed. A resumed run does not repeat one that finished."""
        if name in self.library_fits:
            return self.library_fits[name]
        if not (stored := self.monitor.load(name)):
            log.info("fitting %s", name)
        self.library_fits[name] = arrays = stored.arrays if stored else fit(self.seed_for(name))
        if not stored and self.monitor.wants_checkpoint(finished=True):
            self.monitor.save(name, Checkpoint(arrays))
        return arrays

    def run(self, stage: Stage, snapshot: Callable[[], Any] | None = None) -> None:
        """`snapshot` gives the present clusters of the first rows, if the monitor asks."""
        stage = self.monitor.adapted(stage)
        with torch.no_grad():
            stage.before()
        log.info("%s: up to %s steps", stage.name, f"{stage.steps:,}")
        with self.seeded(stage.name), torch.enable_grad():
            stage.state.train()
            self.history.append(self._train(stage, snapshot))
            stage.state.eval()
        with torch.no_grad():
            stage.after()

    def _train(self, stage: Stage, snapshot: Callable[[], Any] | None) -> StageResult:
        started, step, stopped = time.perf_counter(), 0, None
        if stored := self.monitor.load(stage.name):
            self._restore(stage, stored)
            started -= stored.facts["seconds"]
            step, stopped = stored.facts["step"], stored.facts["stopped"]
        else:
            self.monitor.record(0, clusters=snapshot, stage=stage.name)
            stopped = stage.check.call(0) if stage.check else None

        n_rows, seed = stage.n_rows or self.n_rows, self.seed_for(stage.name)
        batches = Batches(n_rows, stage.batch_size, stage.order, seed, self.device)
        sums, summed = torch.zeros(len(stage.updates), device=self.device), 0

        def descend(index: Tensor, factors: Factors) -> None:
            batch = stage.batch(index)
            for total, update in zip(sums, stage.updates, strict=True):
                for part in update.batches(batch):
                    loss = update.loss(part)
                    update.optimiser.descend(loss, factors)
                    total.add_(loss.detach(), alpha=1 / update.repeats)

        take_step = GraphedStep(descend) if self.cuda_graph else descend
        while not stopped and step < stage.steps:
            take_step(batches[step], stage.schedule(step))
            step, summed = step + 1, summed + 1
            last = step == stage.steps
            check = stage.check if stage.check and step % stage.check.every == 0 else None
            if not (last or check or step % self.monitor.read_every == 0):
                continue

            losses = (sums / summed).tolist()
            sums.zero_()
            summed = 0
            if not all(map(math.isfinite, losses)):
                raise FloatingPointError(f"non-finite loss in stage {stage.name} by step {step}")
            self.monitor.progress(stage.name, step, stage.steps, losses)
            named = {update.name: loss for update, loss in zip(stage.updates, losses, strict=True)}
            self.monitor.record(step, loss=named, clusters=snapshot, stage=stage.name)
            if last:
                stopped = "step cap" if stage.check else "end of schedule"
            elif check:
                stopped = check.call(step)
            if stopped and not all(p.isfinite().all() for p in stage.state.parameters()):
                raise FloatingPointError(f"non-finite weights in stage {stage.name} at step {step}")
            if self.monitor.wants_checkpoint(finished=bool(stopped)):
                facts = {"step": step, "stopped": stopped, "seconds": time.perf_counter() - started}
                self.monitor.save(stage.name, Checkpoint(self._arrays(stage, stopped), facts))

        return StageResult(stage.name, step, stopped or "no steps", time.perf_counter() - started)

    def _random_states(self) -> dict[str, Tensor]:
        states = {"random/cpu": torch.get_rng_state()}
        if self.device.type != "cpu":
            module = torch.get_device_module(self.device)
            states[f"random/{self.device.type}"] = module.get_rng_state(self.device)
        return states

    def _set_random_states(self, states: dict[str, Tensor]) -> None:
        torch.set_rng_state(states["random/cpu"])
        # A run begun on a CPU may be resumed on a GPU, whose stream then starts afresh.
        if self.device.type != "cpu" and (name := f"random/{self.device.type}") in states:
            torch.get_device_module(self.device).set_rng_state(states[name], self.device)

    def _arrays(self, stage: Stage, stopped: str | None) -> dict[str, NDArray[Any]]:
        tensors = _changing_tensors(stage, stopped)
        tensors |= self._random_states()
        return {name: tensor.cpu().numpy().copy() for name, tensor in tensors.items()}

    def _restore(self, stage: Stage, stored: Checkpoint) -> None:
        for name, tensor in _changing_tensors(stage, stored.facts["stopped"]).items():
            tensor.copy_(torch.tensor(stored.arrays[name]))
        random = {k: v for k, v in stored.arrays.items() if k.startswith("random/")}
        self._set_random_states({name: torch.tensor(state) for name, state in random.items()})


def _changing_tensors(stage: Stage, stopped: str | None) -> dict[str, Tensor]:
    tensors = {f"state/{name}": tensor for name, tensor in stage.state.state_dict().items()}
    for number, update in enumerate([] if stopped else stage.updates):
        for name, state in update.optimiser.state.items():
            tensors |= {f"update{number}/{name}/{i}": tensor for i, tensor in enumerate(state)}
    return tensors
