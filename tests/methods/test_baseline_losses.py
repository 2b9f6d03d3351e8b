"""The losses of the further baselines against their formulas, written out."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from scipy.special import softmax
from scipy.stats import entropy

from support.estimators import IMAGE_SHAPE, MemoryMonitor, blobs, small
from wacbench.methods import DCN, DEPICT, IDEC, IMSAT, TURTLE, ClusterGAN
from wacbench.methods.depict import balanced
from wacbench.methods.gar import pseudo_supervised_loss, viewed
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.rows import Rows

X = blobs()[0]
BATCH, CPU = torch.tensor(X[:6]), torch.device("cpu")
TARGET = np.random.default_rng(0).dirichlet(np.ones(3), 6)


def array(tensor):
    return tensor.detach().double().numpy()


def seeded(function, *arguments):
    torch.manual_seed(0)
    return function(*arguments)


def test_idec():
    model = small(IDEC).fit(X).model_
    codes, centres = model.encoder(BATCH), array(model.centres)
    kernel = [[1 / (1 + np.sum((z - c) ** 2)) for c in centres] for z in array(codes)]
    clustering = np.mean([entropy(p, q) for p, q in zip(TARGET, kernel, strict=True)])
    rebuilding = np.mean((array(model.decoder(codes)) - X[:6]) ** 2)
    loss = model.loss((BATCH, torch.tensor(TARGET).float()))
    assert loss.item() == pytest.approx(rebuilding + 0.1 * clustering, rel=1e-5)


def test_imsat():
    estimator = small(IMSAT, epochs=10, radius=0.5).fit(X)
    model = estimator.model_.train()
    (stage,) = estimator._stages(model, Rows(X, CPU), Trainer(len(X), CPU, 0, Monitor()))
    passes = int(model.norms[0].num_batches_tracked)
    found = seeded(stage.updates[0].loss, stage.batch(torch.arange(6))).item()
    assert model.norms[0].num_batches_tracked == passes + 1
    assert all(parameter.grad is None for parameter in model.parameters())

    def posteriors(x):
        for layer, norm in zip(model.layers, model.norms, strict=False):
            x = x @ layer.weight.double().T + layer.bias
            standard = (x - x.mean(dim=0)) / (x.var(dim=0, correction=0) + 2e-5).sqrt()
            x = (standard * norm.weight + norm.bias).clamp(min=0)
        return (x @ model.layers[-1].weight.double().T + model.layers[-1].bias).softmax(dim=1)

    x, radii = BATCH.double(), model.radii.double()
    p = posteriors(x).detach()
    u = seeded(torch.randn_like, BATCH).double()
    u = (u / u.norm(dim=1, keepdim=True)).requires_grad_()
    moved = posteriors(x + radii.mean() / 0.5 * u)
    (g,) = torch.autograd.grad((p * (p / moved).log()).sum(), u)
    q = array(posteriors(x + radii[:6, None] * g / g.norm(dim=1, keepdim=True)))
    p = array(p)
    balance = entropy(p, axis=1).mean() - 4 * entropy(p.mean(axis=0))
    assert found == pytest.approx(entropy(p, q, axis=1).mean() + 0.1 * balance, rel=1e-4)


def test_imsat_learns_the_same_from_pixels_scaled_from_minus_one_to_one():
    def losses(rows):
        monitor = MemoryMonitor()
        small(IMSAT, epochs=2).fit(rows, monitor=monitor)
        return [loss for _, _, (loss,) in monitor.losses]

    assert losses(2 * X - 1) == pytest.approx(losses(X), rel=0.01)


def test_clustergans_generator_normalises_whole_channels():
    estimator = small(ClusterGAN, image_shape=(8, 8), max_steps=0)
    generator = estimator.fit(blobs(40, 64)[0]).model_.generator.train()
    unit_means = array(generator[:6](seeded(torch.randn, 50, 6)).mean(dim=0))
    assert unit_means.mean(axis=(1, 2)) == pytest.approx(0, abs=1e-5)
    assert np.abs(unit_means).max() > 0.1


def test_dcn_and_its_centres_row_by_row():
    model = small(DCN, max_steps=0, clustering_weight=0.3).fit(X).model_
    codes, centres = array(model.autoencoder.encoder(BATCH)), array(model.centres)
    rebuilt = array(model.autoencoder.decoder(model.autoencoder.encoder(BATCH)))
    nearest = np.linalg.norm(codes[:, None] - centres, axis=2).argmin(axis=1)
    expected = ((rebuilt - X[:6]) ** 2).sum() + 0.15 * ((codes - centres[nearest]) ** 2).sum()
    assert model.loss(BATCH).item() == pytest.approx(expected / 6, rel=1e-5)
    counts = np.full(3, 100)
    for code, k in zip(codes, nearest, strict=True):
        counts[k] += 1
        centres[k] -= (centres[k] - code) / counts[k]
    assert array(model.centres) == pytest.approx(centres, abs=1e-6)


def test_turtle():
    model = small(TURTLE, max_steps=3).fit(X).model_
    directions = array(model.directions) / np.linalg.norm(array(model.directions), axis=1)[:, None]
    labels = softmax(X[:6] @ (array(model.lengths) * directions).T + array(model.bias), axis=1)
    error = -(labels * np.log(softmax(array(model.classifier(BATCH)), axis=1))).sum() / 6
    batch = BATCH, model(BATCH).exp()
    assert model.inner_loss(batch).item() == pytest.approx(error, rel=1e-5)
    expected = error - 10 * entropy(labels.mean(axis=0))
    assert model.loss(batch).item() == pytest.approx(expected, rel=1e-5)


def test_gar():
    outputs = np.random.default_rng(0).normal(size=(6, 8, 20))
    views = [0, 3, 7, 7, 2, 5]

    def off_diagonal(matrix):
        others = sum(matrix[i, j] for i in range(20) for j in range(20) if i != j)
        return others / (19 * np.trace(matrix))

    expected = 1e-6 * np.sum(outputs**2)
    for row, view in zip(outputs, views, strict=True):
        expected -= np.log(softmax(row)[view].sum()) / 6
    for view in range(8):
        activity = np.maximum(outputs[:, view], 0)
        affinity = activity.T @ activity
        energy = np.outer(np.diag(affinity), np.diag(affinity))
        expected += (0.1 * off_diagonal(affinity) + 1 - off_diagonal(energy)) / 8
    found = pseudo_supervised_loss(torch.tensor(outputs), torch.tensor(views), 1e-6)
    assert found.item() == pytest.approx(expected, rel=1e-8)


def test_gar_gives_each_image_its_own_view():
    images, views = torch.randn(8, 1, 3, 3), [5, 0, 7, 2, 1, 6, 3, 4]
    for image, view, found in zip(images, views, viewed(images, torch.tensor(views)), strict=True):
        turned = np.rot90(image[0].numpy(), view % 4)
        assert np.array_equal(found[0], np.fliplr(turned) if view >= 4 else turned)


def test_depict():
    net = small(DEPICT, image_shape=(12, 12)).fit(blobs(40, 144)[0]).model_.network
    x = torch.tensor(blobs(6, 144)[0])
    found = seeded(net.loss, (x, torch.tensor(TARGET).float())).item()

    def encode(noise):
        first = F.conv2d(noise(image), net.first.weight, net.first.bias, 2)
        first = F.leaky_relu(first).contiguous(memory_format=torch.channels_last)
        second = F.leaky_relu(F.conv2d(noise(first), net.second.weight, net.second.bias, 2, 2))
        return first, second, net.to_code(second.permute(0, 2, 3, 1).reshape(6, -1)).tanh()

    image = 2 * x.view(6, 1, 12, 12) - 1
    first, second, _ = encode(lambda layer: layer)
    code = seeded(encode, lambda layer: F.dropout(layer, 0.1))[2]
    second_again = F.leaky_relu(net.from_code(code)).view(6, 3, 3, 2).permute(0, 3, 1, 2)
    undo_second, undo_first = net.undo_second.parameters(), net.undo_first.parameters()
    first_again = F.leaky_relu(F.conv_transpose2d(second_again, *undo_second, 2, 2))
    image_again = F.conv_transpose2d(first_again, *undo_first, 2).tanh()
    rebuilding = F.mse_loss(image_again, image)
    rebuilding += 0.1 * (F.mse_loss(first_again, first) + F.mse_loss(second_again, second))
    assert seeded(net.denoising_loss, x).item() == pytest.approx(rebuilding.item(), rel=1e-5)
    cross_entropy = -np.sum(TARGET * np.log(softmax(array(net.head(code)), axis=1))) / 6
    assert found == pytest.approx(rebuilding.item() + cross_entropy, rel=1e-5)


@pytest.mark.parametrize(("form", "power"), [("paper", 1), ("code", 2)])
def test_depicts_target(form, power):
    q = np.array([[(p[k] / TARGET[:, k].sum() ** 0.5) ** power for k in range(3)] for p in TARGET])
    expected = q / q.sum(axis=1, keepdims=True)
    assert array(balanced(torch.tensor(TARGET), form)) == pytest.approx(expected)


@pytest.mark.parametrize("image_shape", [None, IMAGE_SHAPE])
def test_clustergans_generator_and_encoder(image_shape):
    model = small(ClusterGAN, image_shape=image_shape, rate=1e-2).fit(X).model_
    noise, clusters = seeded(model.draw, 6)
    expected = 0
    for n, one_hot in zip(noise, clusters, strict=True):
        fake = model.generator(torch.cat([n, one_hot])[None])
        read = array(model.encoder(fake))[0]
        expected += 10 * np.mean((read[:3] - array(n)) ** 2) - model.critic(fake).item()
        expected -= 10 * np.log(softmax(read[3:])[one_hot.argmax()])
    assert model.generator_loss(noise, clusters).item() == pytest.approx(expected / 6, abs=1e-4)


@pytest.mark.parametrize("image_shape", [None, IMAGE_SHAPE])
def test_clustergans_critic(image_shape):
    model = small(ClusterGAN, image_shape=image_shape, rate=1e-2).fit(X).model_
    found = seeded(model.critic_loss, BATCH).item()
    fakes = model.generator(torch.cat(seeded(model.draw, 6), dim=1))
    expected = 0
    for real, fake, u in zip(BATCH, fakes, torch.rand(6), strict=True):
        between = (u * real + (1 - u) * fake)[None]
        slope = torch.autograd.functional.jacobian(model.critic, between).norm()
        expected += model.critic(fake[None]) - model.critic(real[None]) + 10 * (slope - 1) ** 2
    assert found == pytest.approx(expected.item() / 6, abs=1e-4)


def test_clustergans_prior():
    noise, clusters = seeded(small(ClusterGAN, max_steps=0).fit(X).model_.draw, 9000)
    assert noise.std().item() == pytest.approx(0.1, rel=0.02)
    assert set(clusters.sum(dim=1).tolist()) == {1}
    assert array(clusters.mean(dim=0)) == pytest.approx(1 / 3, abs=0.02)
