"""Compute the features of words with SigLIP 2's text encoder. timm has only the image encoder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor
from torch import Tensor
from torch.nn import functional

_TOKENS = 64  # every caption was padded to this length in training, and the last place holds the result
_HEAD_WIDTH = 64
_AT_ONCE = 8
_VOCABULARY = "embeddings.token_embedding.weight"


@torch.no_grad()
def encode_phrases(phrases: Sequence[str], weights: Path, tokenizer: Path) -> Iterator[Tensor]:
    """Yield the features of some phrases, in batches, on the CPU. Of the vast vocabulary, only their rows are read."""
    pieces = SentencePieceProcessor(model_file=str(tokenizer))
    with safe_open(weights, "pt") as file:
        names = {key.removeprefix("text_model."): key for key in file.keys() if key.startswith("text_model.")}  # noqa: SIM118
        vocabulary = file.get_slice(names.pop(_VOCABULARY))
        state = {name: file.get_tensor(key) for name, key in names.items()}
        for start in range(0, len(phrases), _AT_ONCE):
            ids = [[*pieces.encode(one)[: _TOKENS - 1], pieces.eos_id()] for one in phrases[start : start + _AT_ONCE]]
            padded = [one + [pieces.pad_id()] * (_TOKENS - len(one)) for one in ids]
            yield _encode(torch.stack([torch.cat([vocabulary[id : id + 1] for id in one]) for one in padded]), state)


def _encode(tokens: Tensor, state: dict[str, Tensor]) -> Tensor:
    def linear(values: Tensor, name: str) -> Tensor:
        return functional.linear(values, state[f"{name}.weight"], state[f"{name}.bias"])

    def norm(values: Tensor, name: str) -> Tensor:
        return functional.layer_norm(values, values.shape[-1:], state[f"{name}.weight"], state[f"{name}.bias"], 1e-6)

    values = tokens + state["embeddings.position_embedding.weight"]
    for number in range(sum(name.endswith("fc1.bias") for name in state)):
        layer = f"encoder.layers.{number}"
        normed = norm(values, f"{layer}.layer_norm1")
        query, key, value = (
            linear(normed, f"{layer}.self_attn.{part}_proj").unflatten(-1, (-1, _HEAD_WIDTH)).transpose(1, 2)
            for part in "qkv"
        )
        attended = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        values = values + linear(attended, f"{layer}.self_attn.out_proj")
        hidden = linear(norm(values, f"{layer}.layer_norm2"), f"{layer}.mlp.fc1")
        values = values + linear(functional.gelu(hidden, approximate="tanh"), f"{layer}.mlp.fc2")
    return linear(norm(values[:, -1], "final_layer_norm"), "head")
