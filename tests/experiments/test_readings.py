import pytest
import torch

from support.estimators import blobs, small
from wacbench.experiments.shared.open_settings import (
    OpenDiWaC,
    OpenDiWaCLiteral,
    OpenGeWaC,
    SortingCritics,
)
from wacbench.methods import DiWaC, DiWaCLiteral, GeWaC

X, _ = blobs()


@pytest.mark.parametrize(
    ("opened", "plain", "settings"),
    [
        (OpenDiWaC, DiWaC, {}),
        (OpenDiWaCLiteral, DiWaCLiteral, {}),
        (OpenGeWaC, GeWaC, {"proportions": "learned"}),
    ],
)
def test_the_defaults_are_the_method_itself(opened, plain, settings):
    first, second = (small(m, **settings).fit(X).model_.state_dict() for m in (opened, plain))
    torch.testing.assert_close(first, second, rtol=0, atol=0)


@pytest.mark.parametrize(
    "settings",
    [
        {"critic_activation": "groupsort"},
        {"separate_critics": True},
        {"critic_input": "start-codes"},
        {"critic_input": "codes"},
    ],
)
def test_each_reading_moves_the_encoder_its_own_way_from_the_same_start(settings):
    base, other = (small(OpenDiWaC, rate=1e-3, **s).fit(X) for s in ({}, settings))
    assert (base.start_labels_ == other.start_labels_).all()
    codes = [fitted.model_.encoder(torch.tensor(X)) for fitted in (base, other)]
    assert not torch.allclose(*codes)


def test_proportions_learn_at_their_own_rate():
    def shift(rate):
        fitted = small(OpenGeWaC, proportions="learned", proportion_rate=rate).fit(X)
        return (fitted.model_.mixture.proportions() - 1 / 3).abs().max().item()

    assert shift(None) < 0.01 < shift(0.05)


def test_a_groupsort_critic_is_1_lipschitz_and_can_fit_a_length():
    """A spectrally normalised ReLU network cannot, which is why its estimates are low."""
    torch.manual_seed(0)
    critic, x = SortingCritics(2, (16, 16), 1), torch.randn(256, 2, requires_grad=True)
    adam = torch.optim.Adam(critic.parameters(), 5e-3)
    for step in range(450):
        adam.zero_grad()
        estimate = (critic(x) - critic(torch.zeros(1, 2))).mean()
        (-estimate).backward()
        if step < 400:
            adam.step()
    assert 0.8 < estimate / x.norm(dim=1).mean() < 1.02
    assert torch.autograd.grad(critic.eval()(x).sum(), x)[0].norm(dim=1).max() < 1.02
