"""Compare a trained model with the weights that it started from."""

import torch
from safetensors.torch import load_file

from traindock_core.planning.backbones import BACKBONES
from traindock_core.settings import Settings
from traindock_jobs.models.weights import find_weights


def pretrained(name="resnet18"):
    return find_weights(BACKBONES[name], Settings.from_env().weights_dir)


def changed_layers(trained, ending=""):
    before = load_file(pretrained())
    return {
        name.split(".")[0]
        for name, value in trained.weights.items()
        if name.endswith(ending) and not (name in before and torch.equal(value, before[name]))
    }
