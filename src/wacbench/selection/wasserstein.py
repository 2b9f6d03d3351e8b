"""The paper's own scores of a fitted model on held-out rows (Harchaoui 2020, 2.4 and 3.5)."""

import copy
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from wacbench.methods.diwac import DiWaC, DiWaCModel, centred_objective
from wacbench.methods.gewac import GeWaC, GeWaCModel
from wacbench.nn.critic import Critics
from wacbench.nn.devices import arithmetic
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update

GENERATED_ROWS_PER_CLUSTER = 2000


def diwac_scores(fitted: DiWaC, X: Any, seed: int) -> dict[str, float]:
    """Eq. 42 with the held-out proportions: as it is, and after the critics alone are refitted."""
    model = fitted.model_
    assert isinstance(model, DiWaCModel)
    rows = Rows(X, model.mixture.means.device, fitted.input_scale)
    memberships, critics = rows.map(model).exp(), copy.deepcopy(model.critics)
    direct = float(centred_objective(memberships, rows.map(critics)))

    def loss(index: Tensor) -> Tensor:
        return -centred_objective(memberships[index], critics(rows[index]))

    _train(critics, loss, fitted, Trainer(len(rows), rows.device, seed, Monitor()))
    return {"direct": direct, "refitted": float(centred_objective(memberships, rows.map(critics)))}


def gewac_scores(fitted: GeWaC, X: Any, seed: int) -> dict[str, float]:
    """A new critic's distance from held-out to generated rows, which stand without their codes."""
    model = fitted.model_
    assert isinstance(model, GeWaCModel)
    rows = Rows(X, model.mixture.means.device, fitted.input_scale)
    trainer = Trainer(len(rows), rows.device, seed, Monitor())
    proportions = rows.map(model).exp().mean(dim=0)
    with trainer.seeded("critic"):
        critic = Critics(rows.n_features, fitted.critic_hidden, 1).to(rows.device)

    def on_generated(n_rows: int) -> Tensor:
        with torch.no_grad():
            generated = model.generate(n_rows)[:, : rows.n_features]
        return proportions @ critic.forward(generated).view(len(proportions), -1).mean(dim=1)

    _train(critic, lambda i: on_generated(len(i)) - critic(rows[i]).mean(), fitted, trainer)
    with trainer.seeded("estimate"), torch.no_grad():
        generated = on_generated(GENERATED_ROWS_PER_CLUSTER * len(proportions))
    return {"distance": float(rows.map(critic).mean() - generated)}


def _train(
    critics: Critics, loss: Callable[[Tensor], Tensor], fitted: DiWaC | GeWaC, trainer: Trainer
) -> None:
    """On the model's own warm-up schedule."""
    stage = Stage(
        name="held-out critics",
        state=critics,
        steps=fitted.warmup_steps,
        batch_size=fitted.batch_size,
        batch=lambda index: index,
        updates=[Update(loss, Adam((critics.parameters(), fitted.warmup_rate)))],
    )
    with arithmetic(trainer.device, "float32", fitted.flush_denormals, fitted.onednn):
        trainer.run(stage)
