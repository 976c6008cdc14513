"""What every device must do. It runs on each that this machine has."""

import pytest
import torch

from traindock_core.errors import Invalid
from traindock_jobs.devices import discover, open_device


@pytest.fixture(params=discover())
def device(request):
    return open_device(request.param)


def test_its_best_precision_is_one_that_it_offers(device):
    assert device.best_precision().value in device.describe().precisions


def test_its_clock_runs_forward_over_queued_work(device):
    matrix = device.copy_in(torch.ones(256, 256))
    start = device.clock.mark()
    product = matrix @ matrix
    assert device.clock.milliseconds(start, device.clock.mark()) > 0
    assert product[0, 0].item() == 256


def test_it_knows_its_own_out_of_memory_error(device):
    with pytest.raises(RuntimeError) as caught:
        torch.empty(2**60, dtype=torch.uint8, device=device.target)
    assert device.is_out_of_memory(caught.value)
    assert not device.is_out_of_memory(RuntimeError("shapes differ"))


@pytest.mark.parametrize("id", ["cuda:99", "tpu", "cpu:1"])
def test_an_absent_device_is_refused_with_those_that_are_here(id):
    with pytest.raises(Invalid, match=r"It has: .*cpu"):
        open_device(id)
