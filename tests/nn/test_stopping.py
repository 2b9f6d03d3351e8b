import pytest
import torch

from wacbench.nn.stopping import BestWeights


@pytest.mark.parametrize(("last_score", "kept"), [(-4, 2), (0, 4)])
def test_the_best_weights_are_kept_until_patience_ends(last_score, kept):
    network = torch.nn.Linear(1, 1).requires_grad_(False)
    best, reasons = BestWeights(network), []
    for step, score in enumerate([-5, -6, -2, -3, -2]):
        network.bias.fill_(step)
        reasons.append(best.check(network, step, score, patience=2))
    assert reasons == [None] * 4 + ["held-out score stalled"]
    best.restore(network, last_score)
    assert network.bias.item() == kept
