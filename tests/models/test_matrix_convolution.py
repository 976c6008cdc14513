import copy

import pytest
import torch
from torch import nn

from traindock_jobs.models.matrix_convolution import MatrixConvolution, use_convolutions, use_matrix_products


@pytest.mark.parametrize(("kernel", "stride", "padding"), [(1, 1, 0), (1, 2, 0), (3, 1, 1), (3, 2, 1), (2, 2, 0)])
@pytest.mark.parametrize("shape", [(8, 8), (5, 7)])
def test_results_and_gradients_are_those_of_the_convolution(kernel, stride, padding, shape):
    torch.manual_seed(0)
    usual = nn.Conv2d(4, 6, kernel, stride, padding).double().to(memory_format=torch.channels_last)
    use_matrix_products(other := copy.deepcopy(usual))
    assert type(other) is MatrixConvolution
    inputs = torch.randn(3, 4, *shape, dtype=torch.float64, requires_grad=True)

    def figures(layer):
        outputs = layer(inputs)
        return outputs, *torch.autograd.grad(outputs.square().sum(), [inputs, *layer.parameters()])

    torch.testing.assert_close(figures(other), figures(usual))


def test_only_ordinary_convolutions_change_and_they_change_back():
    others = ({"groups": 4}, {"dilation": 2}, {"stride": (1, 2)}, {"padding": "same"}, {"padding_mode": "reflect"})
    layers = nn.Sequential(*(nn.Conv2d(4, 4, 3, **options) for options in ({}, *others)))
    use_matrix_products(layers)
    assert [type(one) for one in layers] == [MatrixConvolution, *[nn.Conv2d] * 5]
    use_convolutions(layers)
    assert {type(one) for one in layers} == {nn.Conv2d}
