"""Load stored weights into a model."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from timm.layers.pos_embed import resample_abs_pos_embed
from torch import nn

from traindock_core.errors import TraindockError

from .state import Tensors

# DINOv2 as the transformers library names it, and as timm does.
_RENAMED = (
    (r"^embeddings\.cls_token", "cls_token"),
    (r"^embeddings\.position_embeddings", "pos_embed"),
    (r"^embeddings\.patch_embeddings\.projection", "patch_embed.proj"),
    (r"^encoder\.layer", "blocks"),
    (r"attention\.output\.dense", "attn.proj"),
    (r"layer_scale(\d)\.lambda1", r"ls\1.gamma"),
    (r"^layernorm", "norm"),
)


def load_weights(model: nn.Module, weights: Path, classifier: str, old_outputs: Sequence[Sequence[int]]) -> bool:
    """Load the backbone strictly, and the head if it is wanted and fits. Return whether the head was loaded.

    `old_outputs` gives each class the outputs of the stored head that it comes from. With none, it is not wanted.
    """
    own = model.state_dict()
    try:
        stored = to_timm_state_dict(load_file(weights), own)
        own_head, stored_head = (
            {name: tensor for name, tensor in state.items() if name.startswith(f"{classifier}.")}
            for state in (own, stored)
        )
        keep_head = any(old_outputs) and own_head.keys() == stored_head.keys()
        if not keep_head:
            stored = {name: tensor for name, tensor in stored.items() if name not in stored_head} | own_head
        else:
            for name in list(own_head)[-2:]:  # the last layer's weight and bias
                stored[name] = _rearranged(stored[name], old_outputs)
        # Copies, as training must not write to a mapped file.
        model.load_state_dict(
            {name: one.to(own.get(name, one).dtype, copy=True) for name, one in stored.items()}, assign=True
        )
    except (SafetensorError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise TraindockError("bad_weights", f"{weights} does not hold this backbone's weights: {cause}") from None
    return keep_head


def _rearranged(rows: torch.Tensor, old_outputs: Sequence[Sequence[int]]) -> torch.Tensor:
    """A merged class starts as the mean of its parts. A new one starts as the mean of all, and so never leads."""
    return torch.stack([(rows[list(old)] if old else rows).mean(0) for old in old_outputs])


def to_timm_state_dict(stored: Tensors, own: Tensors) -> Tensors:
    """Return the weights under timm's names, with a transformer's position embeddings resized to match `own`."""
    if stored.pop("embeddings.mask_token", None) is not None:
        for pattern, name in _RENAMED:
            stored = {re.sub(pattern, name, key): tensor for key, tensor in stored.items()}
        for key in [key for key in stored if ".query." in key]:
            parts = [stored.pop(key.replace("query", part)) for part in ("query", "key", "value")]
            stored[key.replace("attention.attention.query", "attn.qkv")] = torch.cat(parts)
    if "pos_embed" in stored and "pos_embed" in own and stored["pos_embed"].shape != own["pos_embed"].shape:
        side = math.isqrt(own["pos_embed"].shape[1] - 1)
        stored["pos_embed"] = resample_abs_pos_embed(stored["pos_embed"], [side, side])
    return stored
