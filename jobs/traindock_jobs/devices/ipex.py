"""Intel Extension for PyTorch. It ended with torch 2.8; Intel's GPUs now take plain torch."""

from importlib.metadata import version

import torch
from torch import nn
from torch.optim import Optimizer

from traindock_core.errors import Invalid

from ..installing import environment_for
from .interface import DTYPES, Runtime

_PACKAGE = "intel-extension-for-pytorch"

# It does not declare the torch that it needs, and with another its import fails without saying why.
if version(_PACKAGE).split(".")[:2] != torch.__version__.split(".")[:2]:
    _mismatch = f"IPEX {version(_PACKAGE)} needs the same release of torch, and this is {torch.__version__}."
    raise Invalid("runtime_unavailable", f"{_mismatch} {environment_for('ipex')}")

import intel_extension_for_pytorch as ipex  # noqa: E402


class Ipex(Runtime):
    name = "ipex"
    packages = (_PACKAGE,)
    takes_fused_optimizer = False  # it brings its own

    def for_inference(self, module: nn.Module, precision: str) -> nn.Module:
        optimized: nn.Module = ipex.optimize(module, dtype=DTYPES[precision], weights_prepack=_can_pack(precision))
        return optimized

    def for_training(self, module: nn.Module, optimizer: Optimizer, precision: str) -> tuple[nn.Module, Optimizer]:
        pair: tuple[nn.Module, Optimizer] = ipex.optimize(
            module.train(), dtype=DTYPES[precision], optimizer=optimizer, weights_prepack=_can_pack(precision)
        )
        return pair


def _can_pack(precision: str) -> bool:
    return precision == "fp32" or bool(ipex._C.onednn_has_bf16_support())
