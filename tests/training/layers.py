"""Add a layer to the networks that tests train, and find which layers training changed."""

import torch
from safetensors.torch import load_file
from torch import nn

from traindock_core.planning.backbones import BACKBONES
from traindock_core.settings import Settings
from traindock_jobs.models import network
from traindock_jobs.models.heads import create_head
from traindock_jobs.models.weights import find_weights


def add_dropout(monkeypatch):
    """Give each new `mlp` head a dropout, as some of timm's networks have. Return the list that gains its masks."""
    masks = []

    class Dropout(nn.Module):
        def forward(self, features):
            if not self.training:
                return features
            masks.append(nn.functional.dropout(torch.ones_like(features)))
            return features * masks[-1]

    monkeypatch.setattr(network, "create_head", lambda *options: nn.Sequential(Dropout(), create_head(*options)))
    return masks


def pretrained(name="resnet18"):
    return find_weights(BACKBONES[name], Settings.from_env().weights_dir)


def changed_layers(trained, ending=""):
    before = load_file(pretrained())
    return {
        name.split(".")[0]
        for name, value in trained.weights.items()
        if name.endswith(ending) and not (name in before and torch.equal(value, before[name]))
    }
