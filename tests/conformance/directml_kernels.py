"""Prints the operations of a training run that the real torch-directml has no kernel for. It needs no card."""

import json
import sys
from pathlib import Path

import torch
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes

from tests.fitting import run_trainer
from traindock_jobs.devices import open_device
from traindock_jobs.devices.directml import DirectMl
from traindock_jobs.evaluation import label_review
from traindock_jobs.training import finishing, trainer


class Recording(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.seen = set()

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        self.seen.add(operation)
        return operation(*args, **(kwargs or {}))


def on_the_host(function):
    def unrecorded(*arguments, **options):
        with _disable_current_modes():
            return function(*arguments, **options)

    return unrecorded


def has_kernel(name, key):
    return torch._C._dispatch_has_kernel_for_dispatch_key(name, key)


def is_covered(operation):
    if operation.overloadpacket.__name__ in ("index", "index_put", "index_put_"):  # whose kernels go by way of the host
        return False
    if any(has_kernel(operation.name(), key) for key in ("PrivateUse1", "CompositeExplicitAutograd")):
        return True
    # A structured operation runs by way of its `out` form.
    family = getattr(torch.ops.aten, operation.overloadpacket.__name__.rstrip("_"), operation.overloadpacket)
    names = [getattr(family, overload).name() for overload in family.overloads()]
    return any(torch._C._dispatch_has_kernel(name) and has_kernel(name, "PrivateUse1") for name in names)


if __name__ == "__main__":
    folder, data, seen = Path(sys.argv[1]), Path(sys.argv[2]), {}
    trainer.Network, finishing.write_model = on_the_host(trainer.Network), on_the_host(finishing.write_model)
    ridge = label_review._predict  # a generator, whose features have been copied to the host
    label_review._predict = on_the_host(lambda *arguments: iter(list(ridge(*arguments))))
    for has_lerp in (DirectMl.has_lerp, True):
        device = open_device("cpu")
        device.channels_last, device.fused_optimizer, device.has_lerp = False, False, has_lerp
        with Recording() as recording:
            for options in (
                {"strategy": "full", "class_weighting": "balanced"},
                {"strategy": "head", "optimizer": "sgd"},
                {"model": "lenet5"},
            ):
                run_trainer(folder, "torch", data, device=device, epochs=1, image_size=32, precision="fp32", **options)
        seen["stock" if has_lerp else "ours"] = [one for one in recording.seen if one.namespace == "aten"]
    import torch_directml  # noqa: F401  (only now: with no card, it aborts any backward pass)

    print(json.dumps({name: sorted(one.name() for one in them if not is_covered(one)) for name, them in seen.items()}))
