import torch
from torch import nn


class EarlyStopping:
    """Keeps the weights of the best epoch by validation top-1, and then by validation loss."""

    def __init__(self, patience: int) -> None:
        self.best_epoch = 0
        self._patience = patience
        self._best = (-1.0, 0.0)
        self._weights: dict[str, torch.Tensor] = {}

    def should_stop(self, epoch: int, top1: float, loss: float, module: nn.Module) -> bool:
        if (top1, -loss) > self._best:
            self.best_epoch, self._best = epoch, (top1, -loss)
            self._weights = {name: value.to("cpu", copy=True) for name, value in module.state_dict().items()}
        return epoch - self.best_epoch >= self._patience

    def restore_best(self, module: nn.Module) -> None:
        module.load_state_dict(self._weights)
