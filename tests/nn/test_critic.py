import pytest
import torch
from scipy.optimize import linear_sum_assignment

from wacbench.nn.critic import Critics

# Spectral normalisation estimates the norm by power iteration, from below.
SLACK = 1.02


def trained(first, second, n_critics=1):
    critics = Critics(first.shape[1], (32, 32), n_critics)
    adam = torch.optim.Adam(critics.parameters(), 3e-3)
    for step in range(450):
        adam.zero_grad()
        (critics(second).mean(dim=0) - critics(first).mean(dim=0)).sum().backward()
        if step < 400:
            adam.step()
    return critics.eval()


def estimate_and_exact(first, second):
    critics, costs = trained(first, second), torch.cdist(first, second).numpy()
    estimate = (critics(first).mean() - critics(second).mean()).item()
    return estimate, costs[linear_sum_assignment(costs)].mean()


@pytest.fixture
def points():
    torch.manual_seed(0)
    return torch.randn(128, 5)


def test_each_critic_is_1_lipschitz_and_reaches_that_bound(points):
    critics = trained(points, points + 2, n_critics=3)
    x = torch.cat([points, points + 1, 10 * points]).requires_grad_()
    for k in range(3):
        slopes = torch.autograd.grad(critics(x)[:, k].sum(), x)[0].norm(dim=1)
        assert 0.9 < slopes.max() < SLACK


def test_the_estimate_is_at_most_the_exact_distance(points):
    estimate, exact = estimate_and_exact(points, 3 * torch.randn(128, 5))
    assert 0.2 * exact < estimate < SLACK * exact


def test_the_estimate_is_tight_on_a_pure_shift(points):
    estimate, exact = estimate_and_exact(points, points + torch.tensor([3.0, 0, 4, 0, 0]))
    assert exact == pytest.approx(5)
    assert estimate == pytest.approx(5, rel=0.03)
