"""Each loss against its formula, written out with loops."""

import numpy as np
import pytest
import torch
from scipy.stats import norm

from support.estimators import blobs, small
from wacbench.methods import DEC, IDEC, GeWaC, VaDE
from wacbench.methods.dec import sharpened
from wacbench.methods.diwac import centred_objective
from wacbench.methods.diwac_literal import RunningObjective

X = blobs()[0]
BATCH = torch.tensor(X[:6])


def array(tensor):
    return tensor.detach().double().numpy()


def students_t(codes, centres):
    kernel = np.array([[1 / (1 + np.sum((z - c) ** 2)) for c in centres] for z in codes])
    return kernel / kernel.sum(axis=1, keepdims=True)


def naive_target(q):
    p = np.array([[row[k] ** 2 / q[:, k].sum() for k in range(q.shape[1])] for row in q])
    return p / p.sum(axis=1, keepdims=True)


def test_dec():
    model = small(DEC).fit(X).model_
    q = students_t(array(model.encoder(BATCH)), array(model.centres))
    p = naive_target(q)
    assert array(sharpened(torch.tensor(q))) == pytest.approx(p)
    loss = model.loss((BATCH, torch.tensor(p).float()))
    assert loss.item() == pytest.approx(np.sum(p * np.log(p / q)) / len(p), abs=1e-6)


@pytest.mark.parametrize("method", [DEC, IDEC])
def test_a_narrower_kernel_is_the_same_as_larger_codes(method):
    model = small(method, kernel_width=0.1).fit(X).model_
    q = students_t(10 * array(model.encoder(BATCH)), 10 * array(model.centres))
    assert array(model(BATCH).exp()) == pytest.approx(q, abs=1e-5)


@pytest.mark.parametrize("batch_size", [7, 150])
def test_decs_target_is_over_all_rows_whatever_the_batch_size(batch_size, monkeypatch):
    monkeypatch.setattr("wacbench.nn.rows.BLOCK_ROWS", batch_size)
    model = small(DEC, batch_size=batch_size, max_steps=0).fit(X).model_
    q = students_t(array(model.encoder(torch.tensor(X))), array(model.centres))
    assert array(model.target) == pytest.approx(naive_target(q), abs=1e-6)


@pytest.mark.parametrize("reconstruction", ["squared", "cross-entropy"])
def test_vade(reconstruction):
    settings = {"reconstruction": reconstruction, "reconstruction_weight": 5}
    model = small(VaDE, variance_start="random", **settings).fit(X).model_
    torch.manual_seed(0)
    noise = torch.randn(6, 3)
    torch.manual_seed(0)
    found = model.loss(BATCH).item()

    encoder, prior = model.autoencoder.encoder, model.prior
    means, s2 = array(encoder(BATCH)), array(model.log_variance(encoder(BATCH, 2)).exp())
    pi, mu = array(prior.logits.softmax(dim=0)), array(prior.means)
    sigma2 = array(prior.log_variances.exp())
    total = 0
    for x, m, s, epsilon in zip(array(BATCH), means, s2, array(noise), strict=True):
        z = m + np.sqrt(s) * epsilon
        output = array(model.autoencoder.decoder(torch.tensor(z[None]).float()))[0]
        p = 1 / (1 + np.exp(-output))
        cross_entropy = -np.sum(x * np.log(p) + (1 - x) * np.log(1 - p))
        total += 5 * (np.sum((x - output) ** 2) if reconstruction == "squared" else cross_entropy)
        log_joint = [
            np.log(pi[k]) + norm(mu[k], sigma2[k] ** 0.5).logpdf(z).sum() for k in range(3)
        ]
        log_gamma = log_joint - np.logaddexp.reduce(log_joint)
        for k, gamma in enumerate(np.exp(log_gamma)):
            total += gamma * np.sum(np.log(sigma2[k]) + (s + (m - mu[k]) ** 2) / sigma2[k]) / 2
            total += gamma * (log_gamma[k] - np.log(pi[k]))
        total -= np.sum(1 + np.log(s)) / 2
    assert found == pytest.approx(total / 6, rel=1e-4)


@pytest.fixture
def memberships_and_values():
    torch.manual_seed(0)
    return torch.randn(20, 3).double().softmax(dim=1), torch.randn(20, 3).double()


def test_diwac_is_the_weighted_sum_of_one_versus_rest_gaps(memberships_and_values):
    total = 0
    for tau, values in zip(*(array(t).T for t in memberships_and_values), strict=True):
        gap = np.average(values, weights=tau) - np.average(values, weights=1 - tau)
        total += tau.mean() * (1 - tau.mean()) * gap
    assert centred_objective(*memberships_and_values).item() == pytest.approx(total)


def test_a_critics_offset_moves_only_the_literal_gradient(memberships_and_values):
    memberships, values = memberships_and_values
    memberships.requires_grad_()

    def change(objective):
        plain, offset = (
            torch.autograd.grad(objective(memberships, v), memberships)[0]
            for v in (values, values + torch.tensor([20.0, 0, 0]))
        )
        return array(offset - plain)

    assert change(centred_objective) == pytest.approx(0)
    literal = RunningObjective(torch.ones(3).double() / 3)
    assert change(literal) == pytest.approx(np.tile([1, 0, 0], (20, 1)))


def test_the_literal_proportions_are_a_running_mean(memberships_and_values):
    seen = [np.array([0.5, 0.25, 0.25])]
    running = RunningObjective(torch.tensor(seen[0]))
    for tau, values in zip(*(t.split(5) for t in memberships_and_values), strict=True):
        naive = np.sum((array(tau) - np.mean(seen, axis=0)) * array(values)) / 5
        assert running(tau, values).item() == pytest.approx(naive)
        seen.append(array(tau).mean(axis=0))


def test_gewac():
    model = small(GeWaC).fit(X).model_
    real = torch.cat([BATCH, model.autoencoder.encoder(BATCH)], dim=1)
    mixture = model.mixture
    torch.manual_seed(0)
    naive = model.critic(real).mean().item()
    for k, noise in enumerate(torch.randn(3, 2, 3)):
        for epsilon in noise:
            z = (mixture.means[k] + mixture.cholesky()[k] @ epsilon)[None]
            value = model.critic(torch.cat([model.autoencoder.decoder(z), z], dim=1))
            naive -= (mixture.proportions()[k] * value).item() / 2
    for loss, sign in ((model.generator_loss, 1), (model.critic_loss, -1)):
        torch.manual_seed(0)
        assert loss(real).item() == pytest.approx(sign * naive, abs=1e-6)
