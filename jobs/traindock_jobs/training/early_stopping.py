from .checkpoints import State, Tensors


class EarlyStopping:
    """Keeps the weights of the best epoch by validation top-1, and then by validation loss. Off with no patience."""

    def __init__(self, patience: int | None) -> None:
        self._patience = patience
        self._best_epoch = 0
        self._best = [-1.0, 0.0]
        self._weights: Tensors = {}

    def see(self, epoch: int, top1: float, loss: float, weights: Tensors) -> None:
        if self._patience and [top1, -loss] > self._best:
            self._best_epoch, self._best = epoch, [top1, -loss]
            self._weights = {name: value.to("cpu", copy=True) for name, value in weights.items()}

    def is_over(self, epochs_done: int) -> bool:
        return self._patience is not None and epochs_done - self._best_epoch >= self._patience

    def restore_best(self, weights: Tensors) -> int | None:
        """Returns their epoch."""
        for name, value in self._weights.items():
            weights[name].copy_(value)
        return self._best_epoch or None

    def save(self, state: State) -> None:
        state.tensors["best"] = self._weights
        state.values["best"] = [self._best_epoch, self._best]

    def restore(self, state: State) -> None:
        self._weights = state.tensors.get("best", {})
        self._best_epoch, self._best = state.values["best"]
