import pytest
import torch
from torch import nn

from wacbench.nn.layers import Deconv, FlattenMaps, UnflattenMaps


@pytest.mark.parametrize("size", [None, [7, 9], [8, 9], [8, 10]])
def test_a_deconvolution_is_torchs(size):
    layer, maps = Deconv(3, 2, 5, 2, 2), torch.randn(2, 3, 4, 5)
    torch.testing.assert_close(layer(maps, size), nn.ConvTranspose2d.forward(layer, maps, size))


def test_unflattening_undoes_flattening():
    maps = torch.randn(2, 3, 4, 5)
    assert torch.equal(UnflattenMaps(3, 4, 5)(FlattenMaps()(maps)), maps)
