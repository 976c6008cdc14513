"""Analyze the structure of a timm network, so that the operator may allow any of them as a backbone."""

from dataclasses import replace

import timm
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from traindock_core.errors import Invalid
from traindock_core.planning.backbones import BACKBONES, Backbone, Structure, describe_backbone

from .architectures import create_model, fold_batch_norm, split_at_stage, without_classifier

# The smallest share of an unlisted network's FLOPs that its last stage should hold.
_LEAST_SHARE = 0.15


def find_backbone(name: str) -> Backbone:
    """Return the listed backbone with this name, or else describe one by analyzing timm's network of that name."""
    if name in BACKBONES:
        return BACKBONES[name]
    try:
        known = timm.models.get_pretrained_cfg(name) if timm.is_model(name) else None
    except RuntimeError:  # a tag that it does not have
        known = None
    if known is None or not known.hf_hub_id:
        raise Invalid(
            "unknown_model", f"timm {timm.__version__} has no pretrained weights named {name!r}.", field="model"
        )
    size = known.input_size[-1]
    rough = replace(describe_backbone(name), weights=f"{name.partition('.')[0]}.{known.tag}" if known.tag else name)
    model = create_model(rough, 2, size).eval()
    return replace(
        rough,
        description="One of timm's.",
        license=known.license or "unknown",
        image_size=size,
        fixed_size=known.fixed_input_size,
        mean=tuple(known.mean),
        std=tuple(known.std),
        rate_factor=1.0 if any(isinstance(layer, nn.BatchNorm2d) for layer in model.modules()) else 0.05,
        structure=analyze_structure(model, size),
    )


def analyze_structure(model: nn.Module, size: int, cut: str | None = None) -> Structure:
    """Measure a network's size and cost, and find the last stage, which the `top` strategy trains.

    The last stage begins at `cut`, or else as late as possible while it keeps enough FLOPs to learn with.
    """
    classifier = "fc" if isinstance(model, nn.Sequential) else getattr(model, "pretrained_cfg", {}).get("classifier")
    image = torch.randn(1, 3, size, size, generator=torch.Generator().manual_seed(0))
    if not isinstance(classifier, str) or not isinstance(linear := model.get_submodule(classifier), nn.Linear):
        raise Invalid(
            "unknown_model",
            "This network does not end in one linear layer, and cannot be fine-tuned here.",
            field="model",
        )
    body = without_classifier(model, classifier)
    expected, gflop, kept = _trace(body, image)
    if not _gives_output(fold_batch_norm(body), image, expected):
        raise Invalid(
            "unknown_model", "This network's batch norms are not where they seem, and cannot be folded.", field="model"
        )
    stages = _stages(model, image)
    last_stage: tuple[str, ...] = ()
    share, early = 0.0, 0
    for start in (
        [at for at, name in enumerate(stages) if f"{name}.".startswith(f"{cut}.")][:1]
        if cut
        else range(len(stages) - 1, 0, -1)
    ):
        names = tuple(stages[start:])
        front, back = split_at_stage(model, classifier, names)
        if _gives_output(nn.Sequential(front, back), image, expected):
            middle = front(image).detach()
            last_stage, share, early = names, _trace(back, middle)[1] / gflop, middle.numel()
            if share >= _LEAST_SHARE:
                break
    return Structure(
        parameters=sum(one.numel() for one in body.parameters()),
        features=linear.in_features,
        classifier=classifier,
        last_stage=last_stage if share else (),
        gflop=float(f"{gflop:.3g}"),
        last_stage_share=round(share, 2),
        early_values_per_pixel=float(f"{early / size**2:.3g}"),
        kept_values_per_pixel=round(kept / size**2),
    )


def _stages(model: nn.Module, image: Tensor) -> list[str]:
    """Return the modules of `forward_features` by name, in running order, with each list of blocks expanded."""
    if isinstance(model, nn.Sequential):
        return ["early", "last"]
    named = [
        (f"{name}.{inner}", block) if inner else (name, child)
        for name, child in model.named_children()
        for inner, block in (
            child.named_children() if isinstance(child, nn.Sequential | nn.ModuleList) else [("", child)]
        )
    ]
    names, ran = {id(module): name for name, module in named}, []
    hooks = [module.register_forward_pre_hook(lambda one, _: ran.append(names[id(one)])) for _, module in named]
    with torch.no_grad():
        model.forward_features(image)  # type: ignore[operator]
    for hook in hooks:
        hook.remove()
    return ran


def _trace(part: nn.Module, inputs: Tensor) -> tuple[Tensor, float, int]:
    """Run a module, and return its output, its GFLOP, and how many values it keeps for the backward pass."""
    kept: dict[int, int] = {}
    weights = {one.data_ptr() for one in part.parameters()}

    def keep(tensor: Tensor) -> Tensor:
        if tensor.data_ptr() not in weights:
            kept[tensor.data_ptr()] = tensor.numel()
        return tensor

    # The counter does not know the CPU's fused attention.
    with (
        sdpa_kernel(SDPBackend.MATH),
        FlopCounterMode(display=False) as counter,
        torch.autograd.graph.saved_tensors_hooks(keep, lambda tensor: tensor),
    ):
        output = part(inputs)
    return output.detach(), counter.get_total_flops() / 1e9, sum(kept.values())


@torch.no_grad()
def _gives_output(part: nn.Module, image: Tensor, expected: Tensor) -> bool:
    """Return whether the module runs on the image and gives the expected output."""
    try:
        found = part(image)
        return bool(found.shape == expected.shape and (found - expected).abs().max() <= 1e-3 * expected.abs().max())
    except (
        RuntimeError,
        TypeError,
        ValueError,
        AssertionError,
        AttributeError,
        IndexError,
    ):  # a cut in the wrong place
        return False
