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

# DINOv2 and SigLIP as the transformers library names them, and as timm does.
_RENAMED = (
    (r"^vision_model\.", ""),
    (r"^embeddings\.cls_token", "cls_token"),
    (r"^embeddings\.position_embedding(s|\.weight)", "pos_embed"),
    (r"^embeddings\.patch_embedding(s\.projection)?", "patch_embed.proj"),
    (r"^encoder\.layers?", "blocks"),
    (r"(attention\.attention|self_attn)\.([qkv])[a-z_]+", r"attn.\2"),
    (r"attention\.output\.dense|self_attn\.out_proj", "attn.proj"),
    (r"layer_scale(\d)\.lambda1", r"ls\1.gamma"),
    (r"(post_)?layer_?norm", "norm"),
    (r"^head\.probe", "attn_pool.latent"),
    (r"^head\.attention\.out_proj", "attn_pool.proj"),
    (r"^head\.(attention\.)?", "attn_pool."),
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
    if image_side := {key: tensor for key, tensor in stored.items() if key.startswith("vision_model.")}:
        stored = _from_transformers(image_side)
    elif stored.pop("embeddings.mask_token", None) is not None:
        stored = _from_transformers(stored)
    if "pos_embed" in stored and "pos_embed" in own and stored["pos_embed"].shape != own["pos_embed"].shape:
        class_tokens = int("cls_token" in own)
        side = math.isqrt(own["pos_embed"].shape[1] - class_tokens)
        stored["pos_embed"] = resample_abs_pos_embed(stored["pos_embed"], [side, side], num_prefix_tokens=class_tokens)
    return stored


def _from_transformers(stored: Tensors) -> Tensors:
    """timm's blocks join the projections of query, key and value, while its attention pooling keeps the query apart."""
    for pattern, name in _RENAMED:
        stored = {re.sub(pattern, name, key): tensor for key, tensor in stored.items()}
    for key in [key for key in stored if ".attn.q." in key]:
        stored[key.replace(".q.", ".qkv.")] = torch.cat([stored.pop(key.replace(".q.", f".{one}.")) for one in "qkv"])
    for key in [key for key in stored if ".in_proj_" in key]:
        joined = stored.pop(key)
        query, rest = joined.tensor_split([len(joined) // 3])
        stored |= {key.replace("in_proj_", "q."): query, key.replace("in_proj_", "kv."): rest}
    return {key: one[None] if key == "pos_embed" and one.ndim == 2 else one for key, one in stored.items()}
