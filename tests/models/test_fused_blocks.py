import copy
import threading

import pytest
import timm
import torch
from torch import nn

from tests.fitting import open_cpu
from tests.training.layers import pretrained
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import DatasetStats, make_plan
from traindock_jobs.devices import open_device
from traindock_jobs.models.architectures import fold_batch_norm
from traindock_jobs.models.fused_blocks import can_fuse, fuse_blocks
from traindock_jobs.models.matrix_convolution import MatrixConvolution
from traindock_jobs.models.network import Network
from traindock_jobs.models.winograd import WinogradConvolution

on_x86 = pytest.mark.skipif(not can_fuse(), reason="only x86 fuses")


def error(found, wanted):
    return float((found - wanted).norm() / wanted.norm())


@pytest.mark.parametrize("side", [1, 4, 5, 10, 14])
@torch.no_grad()
def test_winograds_method_gives_the_convolution_on_maps_of_any_size(side):
    torch.manual_seed(0)
    usual, maps = nn.Conv2d(8, 6, 3, padding=1), torch.randn(3, 8, side, side)
    assert error(WinogradConvolution(usual.weight, usual.bias)(maps), usual(maps).relu()) < 2e-5


def folded(name):
    torch.manual_seed(0)
    model = timm.create_model(name, zero_init_last=False).eval()
    for norm in (one for one in model.modules() if isinstance(one, nn.BatchNorm2d)):
        norm.running_mean.normal_(0, 0.1)
    return fold_batch_norm(model).to(memory_format=torch.channels_last)


@on_x86
@pytest.mark.parametrize(("name", "is_fused"), [("resnet18", True), ("resnet26", True), ("seresnet18", False)])
@torch.no_grad()
def test_fused_blocks_give_the_same_features_and_other_blocks_are_left(name, is_fused):
    usual = folded(name)
    fuse_blocks(fused := copy.deepcopy(usual))
    assert any(isinstance(one, WinogradConvolution) for one in fused.modules()) == is_fused
    for shape in [(2, 3, 64, 64), (1, 3, 64, 64), (2, 3, 40, 72)]:
        images = torch.randn(shape).contiguous(memory_format=torch.channels_last)
        assert error(fused.forward_features(images), usual.forward_features(images)) < 2e-5


@on_x86
@pytest.mark.parametrize(
    ("options", "rewritten"),
    [
        ({}, {WinogradConvolution, MatrixConvolution}),
        ({"image_size": 288}, {WinogradConvolution}),
        ({"precision": "bf16"}, set()),
        ({"cache_features": False}, set()),
    ],
)
def test_a_cpu_rewrites_convolutions_only_in_fp32_with_cached_features(options, rewritten):
    usual = {"model": "resnet18", "strategy": "top", "image_size": 64, "precision": "fp32", "cache_features": True}
    spec, backbone, device = TrainSpec(dataset="ds", **usual | options), BACKBONES["resnet18"], open_cpu()
    stats = DatasetStats(classes=3, splits={"train": 50, "validation": 10}, median_side=512)
    plan = Plan.of(make_plan(spec, backbone, stats, device.describe(), cache_room=10**9))
    network = Network(backbone, pretrained(), 3, plan, device, seed=0)
    layers = {type(one) for part in (network.frozen, network.body) for one in part.modules()}
    assert layers & {WinogradConvolution, MatrixConvolution} == rewritten


def test_a_small_cpu_gives_each_core_a_batch_and_keeps_their_order():
    before, both = torch.get_num_threads(), threading.Barrier(2, timeout=60)

    def compute(number):
        both.wait()
        return number, torch.get_num_threads()

    try:
        assert list(open_device("cpu", 2, "torch").each(compute, range(8))) == [(number, 1) for number in range(8)]
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(before)
