"""TEMI: Adaloglou, Michels, Kalisch and Kollmann (2023), Exploring the Limits of Deep Image
Clustering using Pretrained Models."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.methods.settings import Count, Positive, Share, Steps, Widths
from wacbench.methods.standalone import StandaloneClusterer
from wacbench.nn.loop import Trainer
from wacbench.nn.neighbours import nearest
from wacbench.nn.optimisers import Adam, Factors
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update

TEMPERATURE, PRIOR_MOMENTUM, WARM_UP_SHARE = 0.1, 0.9, 0.2


@dataclass(kw_only=True, eq=False, repr=False)
class TEMI(StandaloneClusterer):
    """Trains several heads to give a row and its neighbours one cluster, and keeps the head with
    the lowest loss. Each head has a teacher, its own moving average.

    It is meant for pretrained features.

    Parameters
    ----------
    heads
        How many.
    hidden
        The widths of a head's layers. The last one's output is scaled to length 1.
    neighbours
        A row is paired with one of so many nearest rows, but at most half an average cluster's.
    neighbour_rows
        Neighbours are sought among at most so many random rows.
    cosine
        Neighbours are those of the nearest direction, as for text. A row of zeros has none, and so
        is nobody's neighbour.
    beta
        The exponent of the memberships in the loss. At 0.5 the clusters are pushed to equal sizes,
        and at 1 they are not.
    teacher_momentum
        The share of its weights that a teacher keeps at each step.
    rate
        Adam's rate, which is reached after a fifth of the steps.
    max_steps
        The number of steps.
    """

    batch_size: Count = 128
    heads: Count = 4
    hidden: Widths = (128, 64)
    neighbours: Count = 50
    neighbour_rows: Count = 20_000
    cosine: bool = False
    beta: Share = 0.6
    teacher_momentum: Share = 0.96
    rate: Positive = 3e-3
    max_steps: Steps = 500

    def _model(self, n_rows: int) -> nn.Module:
        k = max(1, min(self.neighbours, min(n_rows, self.neighbour_rows) // (2 * self.n_clusters)))
        student = Heads(self.heads, (self.n_features_in_, *self.hidden), self.n_clusters)
        return TEMIModel(student, (n_rows, k), self.beta, self.teacher_momentum)

    def _stages(self, model: "TEMIModel", rows: Rows, trainer: Trainer) -> Iterator[Stage]:
        neighbours = model.graph.get_buffer("neighbours")

        def find_neighbours() -> None:
            search = partial(self._neighbours, rows, neighbours.shape[1])
            neighbours.copy_(torch.tensor(trainer.cached_fit("neighbours", search)["rows"]))

        def pairs(index: Tensor) -> Tensor:
            """The rows, and then a neighbour of each."""
            picks = torch.randint(neighbours.shape[1], index.shape, device=index.device)
            return rows[torch.cat([index, neighbours[index, picks]])]

        warm_up = max(1.0, WARM_UP_SHARE * self.max_steps)
        yield Stage(
            name="cluster",
            state=model,
            steps=self.max_steps,
            batch_size=self.batch_size,
            batch=pairs,
            updates=[Update(model.loss, Adam((model.heads.parameters(), self.rate)))],
            schedule=lambda step: Factors(min(1.0, (step + 1) / warm_up)),
            before=find_neighbours,
        )

    def _planned_steps(self, n_rows: int) -> int:
        return self.max_steps

    def _neighbours(self, rows: Rows, k: int, seed: int) -> dict[str, NDArray[Any]]:
        sample = rows.sample(max(self.neighbour_rows, k + 1), seed)
        point = F.normalize if self.cosine else nn.Identity()
        candidates = rows.map(point, sample)
        if self.cosine and (has_direction := candidates.any(dim=1)).sum() > k:
            # The origin is nearer to a unit row than any row whose cosine with it is under 0.5.
            sample, candidates = sample[has_direction], candidates[has_direction]
        found = sample[rows.map(lambda x: nearest(point(x), candidates, k + 1)[1])]
        # A row of the sample has found itself first.
        found[sample, 0] = found[sample, -1]
        return {"rows": found[:, :-1].cpu().numpy().copy()}


class Heads(nn.Module):
    """Independent networks, from rows (N, D) to log-memberships (heads, N, K)."""

    def __init__(self, count: int, widths: Sequence[int], n_clusters: int) -> None:
        super().__init__()
        shapes = list(pairwise(widths))
        self.weights = nn.ParameterList(torch.randn(count, a, b) / a**0.5 for a, b in shapes)
        self.biases = nn.ParameterList(torch.zeros(count, 1, b) for _, b in shapes)
        self.directions = nn.Parameter(torch.randn(count, widths[-1], n_clusters))

    def forward(self, x: Tensor) -> Tensor:
        for number, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            x = (F.gelu(x) if number else x) @ weight + bias
        cosines = F.normalize(x, dim=-1) @ F.normalize(self.directions, dim=1)
        return (cosines / TEMPERATURE).log_softmax(dim=2)


class TEMIModel(nn.Module):
    priors: Tensor
    losses: Tensor

    def __init__(
        self, student: Heads, graph_shape: tuple[int, int], beta: float, momentum: float
    ) -> None:
        super().__init__()
        self.heads, self.teachers = student, copy.deepcopy(student).requires_grad_(False)
        self.beta, self.momentum, self.graph = beta, momentum, nn.Module()
        count, _, n_clusters = student.directions.shape
        self.graph.register_buffer("neighbours", torch.zeros(graph_shape, dtype=torch.long))
        # Moving averages, for each head: of its teacher's memberships, and of its loss.
        self.register_buffer("priors", torch.full((count, 1, n_clusters), 1 / n_clusters))
        self.register_buffer("losses", torch.zeros(count))

    def forward(self, x: Tensor) -> Tensor:
        best: Tensor = self.teachers(x).index_select(0, self.losses.argmin()[None])
        return best[0]

    def loss(self, pairs: Tensor) -> Tensor:
        with torch.no_grad():
            both = zip(self.teachers.parameters(), self.heads.parameters(), strict=True)
            for teacher, student in both:
                teacher.lerp_(student, 1 - self.momentum)
            log_teachers = self.teachers(pairs)
            self.priors.lerp_(log_teachers.exp().mean(dim=1, keepdim=True), 1 - PRIOR_MOMENTUM)
        losses = weighted_pointwise_losses(self.heads(pairs), log_teachers, self.priors, self.beta)
        self.losses.lerp_(losses.detach(), 1 - self.momentum)
        return losses.mean()


def weighted_pointwise_losses(
    log_students: Tensor, log_teachers: Tensor, priors: Tensor, beta: float
) -> Tensor:
    """For each head, the mean of -w ln Σ_k (s_k(x) t_k(x'))^β / p_k over both orders of the pairs.

    The memberships are (heads, 2 N, K), where row N + i is the neighbour of row i. The weight w is
    the chance that a teacher gives x and x' one cluster, averaged over the heads.
    """
    of_partners = log_teachers.roll(log_teachers.shape[1] // 2, dims=1)
    weights = (log_teachers + of_partners).exp().sum(dim=2).mean(dim=0)
    information = (beta * (log_students + of_partners) - priors.log()).logsumexp(dim=2)
    return -(weights * information).mean(dim=1)
