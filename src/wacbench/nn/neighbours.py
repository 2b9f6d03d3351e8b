"""Exact nearest neighbours, a block at a time, so that no table of all distances is ever held."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

from wacbench.nn.linear import times_transposed_anywhere

QUERY_ROWS, CANDIDATE_ROWS = 1024, 8192


def nearest(queries: Tensor, candidates: Tensor, k: int) -> tuple[Tensor, Tensor]:
    """Distances and indices (N, k), nearest first. A row among the candidates finds itself."""
    # Far from the origin, the products below would drown the differences.
    centre = candidates.mean(dim=0)
    with _exact_products():
        blocks = queries.split(QUERY_ROWS)
        found = [_nearest(block - centre, candidates, centre, k) for block in blocks]
    distances, indices = zip(*found, strict=True)
    return torch.cat(distances), torch.cat(indices)


@contextmanager
def _exact_products() -> Iterator[None]:
    """A GPU's TF32 keeps three decimal digits, too few to rank differences of large products."""
    products = torch.backends.cuda.matmul
    before, products.fp32_precision = products.fp32_precision, "ieee"
    try:
        yield
    finally:
        products.fp32_precision = before


def _nearest(block: Tensor, candidates: Tensor, centre: Tensor, k: int) -> tuple[Tensor, Tensor]:
    def shortlists() -> Iterator[tuple[Tensor, Tensor]]:
        for start in range(0, len(candidates), CANDIDATE_ROWS):
            part = candidates[start : start + CANDIDATE_ROWS] - centre
            # The squared distance, less the query's own square.
            excess = times_transposed_anywhere(-2 * block, part, part.square().sum(dim=1))
            values, indices = excess.topk(min(k, len(part)), largest=False)
            yield values, indices + start

    values, indices = (torch.cat(parts, dim=1) for parts in zip(*shortlists(), strict=True))
    values, places = values.topk(k, largest=False)
    squares = values + block.square().sum(dim=1, keepdim=True)
    return squares.clamp(min=0).sqrt(), indices.gather(1, places)
